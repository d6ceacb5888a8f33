"""Keyword search, ranking and related words, over the pages of a run."""
