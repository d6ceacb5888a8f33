"""What each kind of element adds to the model."""
