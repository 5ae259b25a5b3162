"""Temporary folders and a minimal environment for children. The folders are removed at exit."""

import atexit
import os
import shutil
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE

from stress.model.verdict import CheckError
from stress.programs.processes import reaper, system

# What runtimes and their version managers need to find themselves.
_INHERITED = "PATH", "HOME", "JAVA_HOME", "LD_LIBRARY_PATH", "SYSTEMROOT", "USERPROFILE", "APPDATA"
_ROOM_BYTES = 16 * 2**20
_lock = threading.Lock()


def folder() -> Path:
    return Path(tempfile.mkdtemp(dir=root()))


def is_used(folder: Path) -> bool:
    """Whether a program has left anything in its folder, or removed it."""
    try:
        return bool(os.listdir(folder))  # noqa: PTH208 (asked once for every run)
    except OSError:
        return True


def environment(everything: bool = False) -> dict[str, str]:
    """A program's minimal environment. `everything` gives all the user's, for a compiler."""
    home = root()
    names = os.environ if everything else _INHERITED
    inherited = {name: os.environ[name] for name in names if name in os.environ}
    in_english = {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"}  # We parse compilers' messages.
    return inherited | in_english | {"TMPDIR": home, "TEMP": home, reaper.MARK: home}


def require_room(written: int) -> None:
    """Raise if the system may have cut short a program's output of this many bytes."""
    if written == system.file_size_limit():
        raise CheckError("an output reached this shell's limit on a file's size; see `ulimit -f`")
    if shutil.disk_usage(root()).free < _ROOM_BYTES:
        raise CheckError(
            "the disk of {folder} is full; free some, or set TMPDIR", folder=Path(root()).parent
        )


def root() -> str:
    with _lock:
        return _create_root()


@cache
def _create_root() -> str:
    root = str(Path(tempfile.mkdtemp(prefix="sullae-")).resolve())
    command = [sys.executable, "-P", reaper.__file__, root]
    launch = system.Launch(command, dict(os.environ))
    guard = system.start(launch, Path(root).parent, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL)

    owner = os.getpid()

    @atexit.register
    def clean_up() -> None:
        if os.getpid() == owner:
            reaper.reap(root)
            guard.kill()
            guard.communicate()

    system.widen_stack()
    return root


@system.after_fork
def _forget_the_parents_root() -> None:
    global _lock
    _lock = threading.Lock()
    _create_root.cache_clear()
