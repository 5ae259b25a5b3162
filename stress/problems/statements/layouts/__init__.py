"""Find the layout of an input: which names stand on which lines."""
