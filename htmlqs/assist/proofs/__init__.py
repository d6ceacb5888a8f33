"""Why an answer holds: the rules that gave it, and the places in pages that they matched."""
