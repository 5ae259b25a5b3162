"""Run a command from a small process, and write down its status, CPU time and peak memory.

On Unix a child's peak memory starts at its parent's, and even a bare Python takes more than some
problems allow. So a shell runs the command, and then becomes this script, to which the system
still tells what that child used.
"""

import os
import sys
from collections.abc import Sequence

# The shell's own words for a crash are kept out of the program's stderr.
_SCRIPT = """python=$1 script=$2; shift 2; exec {spare}>&2 2>/dev/null
(exec "$@" 2>&{spare} {spare}>&-); exec "$python" -I -S "$script" {report} $?"""
NAME = "sullae-launcher"  # It starts the shell's words for a command that cannot be started.
_SIGNALS = range(129, 160)  # A shell gives 128 and the signal's number.


def around(command: Sequence[str], report: int) -> list[str]:
    """`report` is the descriptor to write to."""
    script = _SCRIPT.format(report=report, spare=8 if report == 9 else 9)
    return ["/bin/sh", "-c", script, NAME, sys.executable, __file__, *command]


if __name__ == "__main__" and sys.platform != "win32":
    import resource

    descriptor, status = map(int, sys.argv[1:])
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    status = 128 - status if status in _SIGNALS else status
    os.write(descriptor, f"{status} {used.ru_utime + used.ru_stime} {used.ru_maxrss}".encode())
