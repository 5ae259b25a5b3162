"""Compile a Python file without running it, and print its syntax error as Python would."""

import sys

if __name__ == "__main__":
    with open(sys.argv[1], "rb") as source:
        try:
            compile(source.read(), sys.argv[1], "exec")
        except (SyntaxError, RecursionError, MemoryError) as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            sys.exit(1)
