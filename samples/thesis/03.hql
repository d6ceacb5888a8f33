a3 : {Answer=>$X} :-
    samples/bibliography/index.html : {title=>$X}
