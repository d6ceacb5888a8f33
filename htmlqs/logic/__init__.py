"""Checking answers: by their proofs, and against hand-written Prolog."""
