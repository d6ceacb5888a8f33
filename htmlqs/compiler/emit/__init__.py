"""From checked rules to Prolog goals."""
