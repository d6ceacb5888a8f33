"""Converts only the parts of a page around the names and labels that a query asks for.

`{*Adult fare=>$F}` can see nothing but the attributes whose names have those words. So:

1. `occurrences` finds the words in the tree;
2. `regions` chooses a block around each place, large enough to read as it does in the page;
3. `areas` has the page's style worked out for little more than those blocks;
4. `around` converts them, and grows any that turn out too small.

Whenever a step cannot be sure, there is no partial model, and the caller converts the whole page.
"""
