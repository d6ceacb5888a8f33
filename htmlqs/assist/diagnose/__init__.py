"""Why a query has no answer, and what the pages have instead."""
