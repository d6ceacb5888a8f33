a10 : {$X} :- samples/bibliography/index.html : {*<$X>}
a10 : {$X} :- a10 : {<$V>} , $V : {*<$X>}
