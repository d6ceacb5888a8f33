"""What the server was given to serve, and what the browser may reach from there."""
