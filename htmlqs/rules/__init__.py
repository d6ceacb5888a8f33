"""The rule form that both query languages lower to, and the registry of functions."""
