"""Compile a source file, with the headers and packages that it needs."""
