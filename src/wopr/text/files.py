"""Files: reading text however it was saved, and replacing a file whole or not at all."""

import codecs
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from wopr.core.errors import WoprError

LONGEST_LINE = 4096
LARGEST_FILE = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class InputError(WoprError):
    """A file or a line that cannot be read."""


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are most often Windows-1252."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("wopr-windows", _as_windows_text)


def decoded(stream: IO[bytes]) -> IO[str]:
    """A byte stream as text, whatever its encoding and line ends. It reads no more than it must."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    head = buffered.peek(4)[:4]
    if not head:  # at a terminal, a second read would wait for a second Ctrl-D
        return io.StringIO()
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None)
    if encoding is None and len(head) >= 2 and head[:2].count(0) == 1:
        encoding = "utf-16-le" if head[0] else "utf-16-be"
    errors = "replace" if encoding else "wopr-windows"
    return io.TextIOWrapper(buffered, encoding or "utf-8-sig", errors)


def numbered_lines(
    stream: IO[bytes], source: str, largest: int | None = None
) -> Iterator[tuple[int, str]]:
    """Each line with its number, one at a time. `largest` limits the characters in all."""
    text, number, size = decoded(stream), 0, 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        size += len(line)
        line = line.rstrip("\n")
        with at_line(source, number):
            if len(line) > LONGEST_LINE:
                raise InputError(f"The line is too long: the limit is {LONGEST_LINE} characters.")
            if "\0" in line:
                raise InputError("This is not a text file. Save it as plain text or CSV.")
        if largest is not None and size > largest:
            raise InputError(f"{source} is too large: the limit is {largest >> 20} MB.")
        yield number, line.replace("\ufeff", "").rstrip("\x1a")


def file_lines(path: str | Path, largest: int | None = LARGEST_FILE) -> Iterator[tuple[int, str]]:
    try:
        with open(os.path.expanduser(path), "rb") as stream:
            yield from numbered_lines(stream, str(path), largest)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


@contextmanager
def at_line(source: str, number: int) -> Iterator[None]:
    """Say where any error raised inside comes from."""
    try:
        yield
    except WoprError as error:
        raise type(error)(f"{source}, line {number}: {error}") from None


def is_foreign(path: Path, mark: bytes) -> bool:
    """Whether writing here would destroy a file that does not begin with our `mark`."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(1024)
    return bool(start) and mark not in start


def write_file(path: str | Path, content: str | bytes) -> None:
    """Replace a file whole or not at all. Text is written as UTF-8, with its own line ends."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """`write_file` a piece at a time: the old file stays unless the block ends without an error."""
    name = os.path.expanduser(path)
    try:
        with _stream(name) or _draft(os.path.realpath(name)) as file:
            yield file
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        raise
    except OSError as error:
        cause = error.strerror or error
        raise WoprError(f"Cannot write {path}: {cause}. Choose another place.") from None


def _stream(name: str) -> IO[bytes] | None:
    """A pipe, a device or our own output, opened. None of these can be replaced."""
    try:
        found = os.stat(name)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(found.st_mode):
        return open(name, "wb")
    for output in (1, 2):  # /dev/stdout, when the shell has sent it to a file
        with suppress(OSError):
            if os.path.samestat(found, os.fstat(output)):
                return open(os.dup(output), "wb")
    return None


@contextmanager
def _draft(target: str) -> Iterator[IO[bytes]]:
    """A new file beside the target, which takes its place once it is all on the disk."""
    mode = None
    if os.path.exists(target):
        os.close(os.open(target, os.O_WRONLY))  # a rename would ignore that it is read-only
        mode = stat.S_IMODE(os.stat(target).st_mode)
    draft = os.path.join(os.path.dirname(target), f".wopr-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick may have no permissions to set
                    os.chmod(draft, mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)
