"""The rule form that both query languages lower to, and the table of functions."""
