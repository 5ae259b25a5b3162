"""Turn a solver, a function or a source file into something that answers pairs."""
