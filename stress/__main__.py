"""`python -m stress`."""

import os
import sys

# Python has put the user's folder first on the path, where their queue.py would shadow the
# standard one. pathlib is among what could be shadowed.
if not sys.flags.safe_path and not __file__.startswith(sys.path[0] + os.sep + "stress" + os.sep):
    del sys.path[0]

from stress.frontends.cli import main

main(prog_name="python -m stress")
