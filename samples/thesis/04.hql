a4 : {Answer=>$X} :-
      samples/bibliography/index.html : {*search=>$X}
