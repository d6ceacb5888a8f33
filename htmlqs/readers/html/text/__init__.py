"""How pieces of text become lines, labelled values and sections."""
