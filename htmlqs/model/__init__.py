"""HTML-CM: the objects that pages become and that queries return."""
