"""Ends a run's processes and removes its files.

Run as a script, it waits until the run's end of its stdin closes, which even `kill -9` does.
"""

import sys

# Every child carries this variable, so it is found even after it has left its process group.
MARK = "SULLAE_SCRATCH"


def reap(scratch: str) -> None:
    # Most reapers are dismissed unused, and need not pay for these.
    import shutil
    from contextlib import suppress

    import psutil

    found = True
    while found:
        found = False
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(MARK) == scratch:
                    process.kill()
                    found = True
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.buffer.read()
    reap(sys.argv[1])
