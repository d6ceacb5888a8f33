a8 : {Answer=>$X} :-
      samples/bibliography/index.html : {*TODS<$X>}
