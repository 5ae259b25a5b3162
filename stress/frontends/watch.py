"""`--watch`: wait until a file is saved."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from watchfiles import watch

from stress.problems.target import Target

_LOOK_EVERY_MS = 300


def rounds(paths: Sequence[Path], targets: Callable[[], list[Target]]) -> Iterator[list[Target]]:
    """Yield all the targets, and after each save those that have changed. It never ends."""
    # Folders are watched, because an editor that saves by renaming replaces the file itself.
    folders = {path if path.is_dir() else path.resolve().parent for path in paths}
    recursive = any(path.is_dir() for path in paths)
    events = watch(
        *folders, recursive=recursive, rust_timeout=_LOOK_EVERY_MS, yield_on_timeout=True
    )
    stamps: dict[object, object] = {}
    for changes in events:
        if changes or not stamps:
            now = [(target, _stamps(target)) for target in targets()]
            saved = [target for target, stamp in now if stamp and stamps.get(target.path) != stamp]
            stamps |= {target.path: stamp for target, stamp in now}
            if saved:
                yield saved


def _stamps(target: Target) -> object:
    stamps = [_stamp(file) for file in (target.path, *target.setup.paths)]
    return stamps if all(stamps) else None


def _stamp(file: object) -> object:
    try:
        status = Path(str(file)).stat()
    except OSError:  # Between the two renames of a save.
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
