a9 : {Answer=>{$Y}} :-
    samples/bibliography/index.html : {*<$Y>}
