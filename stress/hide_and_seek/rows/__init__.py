"""Check a whole row of a Python program in one run, with K left open. See docs/hide-and-seek.md."""
