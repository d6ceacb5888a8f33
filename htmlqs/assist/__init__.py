"""Help with queries: learning one, proving an answer, and saying why there is none."""
