"""Getting one URL from a web server, politely and safely."""
