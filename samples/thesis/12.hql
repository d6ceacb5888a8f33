a12 : {Answer=>{$N}} :-
      $U : {Title=>$N , *border countries=>{Germany, France}}
