"""The few properties of CSS that change what a reader reads.

`sheets` finds the rules, `declarations` says what each does, and `cascade` gives them to elements.
`hiding` and `layout` then change the tree, so that the walk reads what a reader sees.
"""
