"""A whole check: of one file, of several files together, or of tests to save."""
