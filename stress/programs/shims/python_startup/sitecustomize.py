"""Makes this machine's Python act as the judge's, before a user's program starts."""

import os
import sys

# A generator or a reference never ran on the judge. It may use the files beside it.
if _beside := os.environ.get("SULLAE_TOOL_FOLDER"):
    sys.path.append(_beside)
    sys.dont_write_bytecode = True
if "SULLAE_NO_PACKAGES" in os.environ:
    sys.path[:] = [folder for folder in sys.path if not folder.endswith("-packages")]

# These two versions end a recursion through C, as with `@cache`, after a few thousand calls, and
# have no setting for that. On Windows the stack is too small for more.
if sys.implementation.name == "cpython" and sys.version_info[:2] in ((3, 12), (3, 13)):
    _USUAL_DEPTH, _set_the_limit = sys.getrecursionlimit(), sys.setrecursionlimit

    def _lift_the_limit_in_c() -> None:
        """In a PyThreadState, `c_recursion_remaining` is the `int` after `py_recursion_limit`."""
        import ctypes

        get_state = ctypes.pythonapi.PyThreadState_Get
        get_state.restype = ctypes.POINTER(ctypes.c_int)
        state, at = get_state(), 8 if sys.version_info[:2] == (3, 12) else 12
        if state[at] == sys.getrecursionlimit():
            state[at + 1] = 2**30

    def _in_a_new_thread(*_: object) -> None:
        sys.setprofile(None)
        _lift_the_limit_in_c()

    def _set_both_limits(limit: int, /) -> None:
        _set_the_limit(limit)
        if limit > _USUAL_DEPTH:
            _lift_the_limit_in_c()
            if "threading" in sys.modules:
                sys.modules["threading"].setprofile(_in_a_new_thread)

    if sys.platform != "win32" and sys.maxsize > 2**32:
        sys.setrecursionlimit = _set_both_limits

if sys.platform == "win32":  # The judge had /dev/stdin.
    import builtins
    import io

    def _open(file: object, *arguments: object, _real: object = open, **named: object) -> object:
        if file == "/dev/stdin":
            file, named = 0, named | {"closefd": False}
        return _real(file, *arguments, **named)  # type: ignore[operator]

    builtins.open = io.open = _open  # type: ignore[assignment]
