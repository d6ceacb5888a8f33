"""Where pages are converted: local processes, or the workers of a cluster."""
