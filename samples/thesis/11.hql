a11 : {$X<$Y>} :-
      samples/bibliography/index.html : {$X<$Y>}
a11 : {$X<$Y>} :-a11 : {$U<$V>} , $V : {$X<$Y>}
