"""Pages shown as they look, in a frame where they can neither run scripts nor reach the network."""
