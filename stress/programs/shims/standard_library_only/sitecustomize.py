"""The judge had no numpy, so a program must not find the one that was installed with us."""

import sys

sys.path[:] = [folder for folder in sys.path if not folder.endswith("-packages")]
