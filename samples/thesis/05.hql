a5 : {Answer=>$X} :-
      samples/bibliography/index.html : {*search=>{<$X>}}
