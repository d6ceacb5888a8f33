a15 : {Answer=>{$C}} :-
      $U : {Title=>canada , *border countries=>{$C}}
a15 : {Answer=>{$C}} :-
      a15 : {Answer=>{$X}},
      $U : {Title=>$X , *border countries=>{$C}}
