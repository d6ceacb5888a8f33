% In the Factbook a title carries the site's name, and a border its length.
neighbours : {Country=>$N, Of=>{$C}} :-
    $U : {Title=>~"Factbook -- $N", *border countries=>{$C=>$}}
a14 : {Answer=>{$A, $B}} :-
    neighbours : {Country=>$A, Of=>$S}, neighbours : {Country=>$B, Of=>$S}, $A != $B
