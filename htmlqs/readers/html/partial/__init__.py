"""Converting only the parts of a page that a query can see."""
