"""What a run may do: where it may go, how far, and with whose credentials."""
