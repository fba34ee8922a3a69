import io

import pytest

from wopr.text.files import InputError, file_lines, numbered_lines


def lines(data, largest=None):
    return list(numbered_lines(io.BytesIO(data), "input", largest))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_ordinary_encoding_and_line_end(encoding, end):
    assert lines(f"José 1{end}{end}Zoë 2".encode(encoding)) == [
        (1, "José 1"),
        (2, ""),
        (3, "Zoë 2"),
    ]


def test_the_limits():
    assert lines(b"") == []
    assert len(lines(b"x" * 4096 + b"\r\n")) == 1
    with pytest.raises(InputError, match=r"line 2: .* limit is 4096"):
        lines(b"\n" + b"x" * 4097)
    with pytest.raises(InputError, match="limit is 1 MB"):
        lines((b"x" * 4000 + b"\n") * 300, 1 << 20)


def test_a_workbook_is_not_text():
    with pytest.raises(InputError, match="plain text or CSV"):
        lines(b"PK\x03\x04\x14\x00\x06\x00")


@pytest.mark.parametrize("name", ["missing.txt", ".", "~no-such-user/x"])
def test_a_path_that_cannot_be_read(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="Cannot read"):
        list(file_lines(name))
