"""The routes of the API. Each reads its request, calls one thing, and answers in JSON."""
