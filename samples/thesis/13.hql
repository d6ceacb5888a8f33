a13 : {Answer=>{$N}} :-
      $U : {Title=>$N , *border countries=>{Germany},
           !*border countries=>{France}}
