"""A fork server for a Python program, which saves starting the interpreter for each pair."""

import collections  # noqa: F401 (most programs import it, and it is a third of their start-up)
import gc
import heapq  # noqa: F401
import os
import sys
from types import ModuleType


def serve_until_forked(folder: str, output_limit: int) -> None:
    if sys.platform == "win32":
        raise OSError("Windows cannot fork")
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (output_limit, output_limit))
    requests, replies = os.dup(0), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1:
        path = f"{folder}/{os.getpid()}.{stream}"
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_TRUNC), stream)
        os.unlink(path)  # noqa: PTH108
    gc.freeze()  # Or each child's last collection would copy every page that it inherited.
    while request := os.read(requests, 4096):
        for stream, content in (0, request), (1, b""):
            os.ftruncate(stream, os.pwrite(stream, content, 0))
            os.lseek(stream, 0, os.SEEK_SET)
        if not (child := os.fork()):
            os.close(requests)
            replies.close()
            return
        _, status, usage = os.wait4(child, 0)
        output = os.pread(1, os.fstat(1).st_size, 0)
        kind = "text" if status == 0 and len(output) < output_limit else "unsure"
        micros = int((usage.ru_utime + usage.ru_stime) * 1e6)
        peak = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        replies.write(f"{kind} {micros} {peak} {len(output)}\n".encode() + output)
        replies.flush()
    sys.exit()


if __name__ == "__main__":
    del sys.argv[0]
    with open(sys.argv[0], "rb") as source:  # noqa: PTH123 (pathlib would make each fork dearer)
        code = compile(source.read(), sys.argv[0], "exec")
    serve_until_forked(os.environ["TMPDIR"], int(os.environ["SULLAE_OUTPUT_LIMIT"]))
    program = sys.modules["__main__"] = ModuleType("__main__")
    program.__file__ = sys.argv[0]
    exec(code, vars(program))
