"""The two query languages. Each parses to the rules of `htmlqs.rules`."""
