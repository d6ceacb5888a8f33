"""What a page says to machines and not to readers: the `data` and `comments` functions."""
