"""Which inputs there are, and what is right."""
