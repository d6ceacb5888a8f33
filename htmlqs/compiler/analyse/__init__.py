"""Passes that find something out about the rules."""
