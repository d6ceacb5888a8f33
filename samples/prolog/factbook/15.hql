% The Factbook's border lists write US for the page that is titled United States.
short : [US, United States]
border : [$N, $C] :- $U : {Title=>~"Factbook -- $N", *border countries=>{$C=>$}}
border : [$S, $C] :- short : [$S, $N], border : [$N, $C]
a15 : {Answer=>{$C}} :- border : [Canada, $C]
a15 : {Answer=>{$C}} :- a15 : {Answer=>{$X}}, border : [$X, $C]
