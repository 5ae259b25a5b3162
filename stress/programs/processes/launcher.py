"""Run a command from a small process, and write its status, CPU time and peak memory to a file.

On Unix a child's peak memory starts at its parent's, so a large parent cannot measure it.
"""

import os
import signal
import sys

if __name__ == "__main__" and sys.platform != "win32":
    report, *command = sys.argv[1:]
    child = os.posix_spawn(command[0], command, os.environ, setsigdef=[signal.SIGPIPE])
    _, status, usage = os.wait4(child, 0)
    seconds = usage.ru_utime + usage.ru_stime
    with open(report, "w", encoding="ascii") as file:  # noqa: PTH123 (pathlib is not small)
        print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss, file=file)
