a14 : {Answer=>{$A,$B}} :-
      $U : {Title=>$A , *border countries=>$C},
      $V : {Title=>$B , *border countries=>$C},$A!=$B
