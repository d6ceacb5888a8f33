"""Runs of queries, and the views of their answers: table, graph and proof."""
