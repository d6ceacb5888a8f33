"""Passes that turn rules into faster rules with the same answers."""
