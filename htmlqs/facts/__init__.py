"""Models as Prolog text, cut down to what a query can see."""
