"""The kinds of problem, as the options were resolved. Each kind builds its own part."""
