"""Read a user's file as text, however it was saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from stress.model.verdict import CheckError

# Twice what the judge accepted.
MAX_FILE_BYTES = 1024 * 1024


def read(path: Path) -> str:
    try:
        if not path.is_file():
            raise CheckError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CheckError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        saved = path.read_bytes()
    except OSError as error:
        raise CheckError(f"{path}: {error.strerror}") from None
    # Code with comments looks messy to a detector made for prose, so mess is no reason to refuse.
    match = from_bytes(saved, cp_isolation=["utf_8", "cp949", "utf_16"], threshold=100).best()
    if match is None or "\0" in str(match):
        raise CheckError(f"{path}: not text in UTF-8, CP949 or UTF-16; give the source file")
    if not str(match).strip():
        raise CheckError(f"{path}: the file is empty")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
