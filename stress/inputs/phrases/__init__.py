"""Read a sentence such as "S consists of `0` and `1`" as constraints, by tables of phrases."""
