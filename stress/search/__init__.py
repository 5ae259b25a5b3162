"""Order the work, run it, count it and shrink a failure, for any problem and language."""
