"""The kinds of edit, and what they know of a program. `kinds.py` lists them."""
