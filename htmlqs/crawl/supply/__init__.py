"""From a page's address to its model, doing no work that is already stored."""
