"""A worksheet of an Excel or OpenDocument workbook, as the lines that it would be saved as."""

import csv
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator

from wopr.core.errors import did_you_mean, quoted
from wopr.text.files import InputError

SUFFIXES = (".xlsx", ".xlsm", ".ods")
LARGEST_UNPACKED = 20 << 20
MOST_CELLS = 1_000_000

# The library gives both of these as empty cells, and an empty row is a dead hand.
_ERROR_CELL = re.compile(rb'<c [^<>]*\bt="e"|value-type="error"')
_UNWORKED_FORMULA = re.compile(rb'<c(?![^<>]*\bt="str") [^<>]*><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')


def is_workbook(path: str) -> bool:
    return path.lower().endswith(SUFFIXES)


def workbook_lines(
    path: str, worksheet: str | None, note: Callable[[str], None]
) -> Iterator[tuple[int, str]]:
    """Each row with its number. `worksheet` is needed only if several have something in them."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_contents(path, note)
        with CalamineWorkbook.from_path(os.path.expanduser(path)) as book:
            sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(
            f"{path} cannot be read as a workbook. Save it again with no password, or as CSV."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    sheet = sheets[_chosen(path, [name for name in sheets if sheets[name].height], worksheet)]
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MOST_CELLS:
        raise InputError(f"{path} is too large: the limit is {MOST_CELLS:,} cells.")
    for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        line = io.StringIO()
        csv.writer(line, delimiter="\t", lineterminator="").writerow(map(_as_text, row))
        yield number, line.getvalue()


def _check_contents(path: str, note: Callable[[str], None]) -> None:
    with zipfile.ZipFile(os.path.expanduser(path)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise InputError(
                f"{path} is too large: the limit is {LARGEST_UNPACKED >> 20} MB unpacked."
            )
        contents = b"".join(map(archive.read, parts))
    if _ERROR_CELL.search(contents):
        raise InputError(
            f"A cell of {path} shows an error, such as #REF!. Mend it, or save as CSV."
        )
    if _UNWORKED_FORMULA.search(contents):
        note(f"{path}: passed over formulas that were saved without their results.")


def _chosen(path: str, names: list[str], wanted: str | None) -> str:
    if not names:
        raise InputError(f"{path} is empty.")
    if wanted is None and len(names) > 1:
        listed = ", ".join(map(quoted, names[:12]))
        raise InputError(f"{path} has several worksheets. Choose one with --sheet: {listed}.")
    found = [name for name in names if wanted is None or name.casefold() == wanted.casefold()]
    if not found:
        word = wanted or ""
        raise InputError(f"{path} has no worksheet {quoted(word)}. {did_you_mean(word, names)}")
    return found[0]


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return " ".join(str(value).split())[:1000]
