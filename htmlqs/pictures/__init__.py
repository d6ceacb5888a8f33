"""What pictures are, how alike they look, and what they show. These need the optional extras."""
