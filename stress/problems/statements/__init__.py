"""Translate a problem's statement into constraints. Nothing below this knows of statements."""
