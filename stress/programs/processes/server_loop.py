"""The child's side of `server`, for servers written in Python."""

import os
import sys
import time
from collections.abc import Callable


def serve(handle: Callable[[str], tuple[str, bytes]]) -> None:
    """Reply to each request. stdin and stdout are redirected, so user code cannot disturb this."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, sys.stdin.fileno())
    os.dup2(nowhere, sys.stdout.fileno())
    replies.write(b"ready 0 0 0\n")
    replies.flush()
    while requests.read(4):  # The length of an argument, which these servers never get.
        request = requests.read(int.from_bytes(requests.read(4))).decode()
        started = time.process_time()
        kind, body = handle(request)
        micros = int((time.process_time() - started) * 1e6)
        replies.write(f"{kind} {micros} 0 {len(body)}\n".encode())
        replies.write(body)
        replies.flush()
