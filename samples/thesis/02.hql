a2 : {$X} :- samples/bibliography/index.html : {$X}
