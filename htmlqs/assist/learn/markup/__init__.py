"""A page as the learner sees it: its elements, its texts, and the examples' places in it."""
