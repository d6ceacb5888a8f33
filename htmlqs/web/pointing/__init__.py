"""Making a query by clicking on a page, or on the tree of its model."""
