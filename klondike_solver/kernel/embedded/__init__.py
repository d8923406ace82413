"""Whole questions, for programs that have no Python: the C library and the JavaScript package.

It does in one block of memory what `engine/` and `solver/` do for Python, whose library leaves it
out. `sdk/tests` holds the two to the same answers.
"""
