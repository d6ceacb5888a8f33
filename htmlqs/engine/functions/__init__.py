"""The functions that Python answers for Prolog."""
