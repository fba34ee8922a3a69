"""Files: reading text however it was saved, and replacing a file whole or not at all."""

from __future__ import annotations

import codecs
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from wopr.core.errors import WoprError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

LONGEST_LINE = 4096
LARGEST_FILE = 1 << 20

_PIECE = 1 << 16
# Latin-1 is only ever chosen for Windows-1252 with one of the five bytes that it leaves unused.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# By the place of the first zero byte. If these were always offered, the library would take
# many short files, such as "José 25" in Windows-1252, for Chinese in UTF-16.
_UNMARKED = {0: ["utf_16_be"], 1: ["utf_16_le"]}
_NOT_TEXT = "This is not a text file. Save it as plain text or CSV."


class InputError(WoprError):
    """A file or a line that cannot be read."""


def decoded(stream: IO[bytes]) -> IO[str]:
    """A byte stream as text, whatever its encoding and line ends. It waits for one line at most."""
    return io.TextIOWrapper(io.BufferedReader(_AsUtf8(_texts(stream))), "utf-8-sig")


def _encoding(data: bytes, offered: list[str]) -> str:
    from charset_normalizer import from_bytes

    # Cards and scores are not prose. Given no sample to judge, the library goes by the byte
    # order mark and by what decodes, UTF-8 first, and not by what looks like a language.
    best = from_bytes(
        data,
        steps=1,
        chunk_size=0,
        cp_isolation=offered,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise InputError(_NOT_TEXT)
    return best.encoding


def _texts(stream: IO[bytes]) -> Iterator[str]:
    pieces = _pieces(stream)
    for number, data in enumerate(pieces):
        unmarked = None if number else _UNMARKED.get(data.find(0))
        encoding = _encoding(data, unmarked or _ENCODINGS)
        if encoding.startswith(("utf_16", "utf_32")):  # only the start tells the byte order
            yield from codecs.iterdecode(chain([data], pieces), encoding, "replace")
        else:
            yield data.decode(encoding)


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """The bytes as they arrive, never cut inside a character."""
    read = getattr(stream, "read1", stream.read)
    while data := read(_PIECE):
        while data[-1] > 127 and len(data) < 2 * _PIECE and (more := read(2)):
            data += more
        yield data


class _AsUtf8(io.RawIOBase):
    """Pieces of text as a stream, so that `io` can cut them into lines."""

    def __init__(self, texts: Iterator[str]) -> None:
        self._texts, self._piece = texts, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        if count := self._piece.readinto(buffer):
            return count
        self._piece = io.BytesIO(next(self._texts, "").encode())
        return self._piece.readinto(buffer)


def numbered_lines(
    stream: IO[bytes], source: str, largest: int | None = None
) -> Iterator[tuple[int, str]]:
    """Each line with its number, one at a time. `largest` limits the characters in all."""
    return text_lines(decoded(stream), source, largest)


def text_lines(text: IO[str], source: str, largest: int | None = None) -> Iterator[tuple[int, str]]:
    """`numbered_lines`, of what is text already."""
    number = size = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        size += len(line)
        line = line.rstrip("\n")
        with at_line(source, number):
            if len(line) > LONGEST_LINE:
                raise InputError(f"The line is too long: the limit is {LONGEST_LINE} characters.")
            if "\0" in line:
                raise InputError(_NOT_TEXT)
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
