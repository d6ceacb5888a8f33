"""Tables: the grid of cells, its headings, and its rows as objects."""
