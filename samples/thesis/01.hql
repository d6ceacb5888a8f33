a1 : $X :- samples/bibliography/about.html : $X
