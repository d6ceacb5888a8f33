a6 : {Answer=>{$X}} :-
      samples/bibliography/index.html : {*search=>{$X<>}}
