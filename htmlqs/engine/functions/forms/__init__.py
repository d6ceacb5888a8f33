"""`submit`: find a form in its page, fill it in by its labels, and give the address to open."""
