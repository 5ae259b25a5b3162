"""The judge had no numpy, so a program must not find the one that was installed with us."""

import os
import sys

# A generator or a reference never ran on the judge. It may use packages, and the files beside it.
if _beside := os.environ.get("SULLAE_TOOL_FOLDER"):
    sys.path.append(_beside)
    sys.dont_write_bytecode = True
else:
    sys.path[:] = [folder for folder in sys.path if not folder.endswith("-packages")]
