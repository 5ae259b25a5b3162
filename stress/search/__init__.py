"""Choose pairs, run them, and shrink a failure."""
