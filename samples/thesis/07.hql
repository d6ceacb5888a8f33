a7 : {Answer=>$X} :-
      samples/bibliography/index.html : {$X=>$Y}
a7 : {Answer=>$Y} :-
      samples/bibliography/index.html : {$X=>$Y=>$Z}
