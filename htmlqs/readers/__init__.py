"""From the bytes of a source to its model, with one reader for each format."""
