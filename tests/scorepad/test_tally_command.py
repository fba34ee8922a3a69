import zipfile

import pytest
from helpers import CASES, objects, wopr
from reading_sheets import hands, read

from wopr import WoprError
from wopr.scorepad.sheets.workbook import workbook_lines

SHEETS = CASES / "sheets"
TALLY = "tally", "--players", "Ann,Bob"
EXPECTED = [line.split("\t") for line in (SHEETS / "expected.tsv").read_text().splitlines()[1:]]


@pytest.mark.parametrize(("name", "options", "ann", "bob", "refusal"), EXPECTED)
def test_the_families_sheets(name, options, ann, bob, refusal):
    done = wopr(*TALLY, SHEETS / name, *options.split(), "--json")
    if refusal:
        assert done.returncode == 1
        assert ", line " in done.stderr
        assert refusal.split()[-1] in done.stderr
    else:
        assert objects(done)[-1]["totals"] == {"Ann": int(ann), "Bob": int(bob)}


def from_workbook(path, worksheet=None):
    lines = workbook_lines(str(path), worksheet, lambda note: None)
    return hands(read("\n".join(line for _, line in lines)))


@pytest.mark.parametrize("name", ["night.xlsx", "night.ods"])
def test_a_workbook_is_read_like_any_sheet(name):
    assert from_workbook(SHEETS / name) == [((0,), 25), ((1,), 12)]


def test_one_worksheet_of_several_must_be_chosen():
    with pytest.raises(WoprError, match="--sheet: 'Friday', 'Saturday'"):
        from_workbook(SHEETS / "two-nights.xlsx")
    done = wopr(*TALLY, SHEETS / "two-nights.xlsx", "--sheet", "saturday", "--json")
    assert objects(done)[-1]["totals"] == {"Ann": 7, "Bob": 0}


def test_a_workbook_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "text.xlsx").write_text("Ann 25")
    with zipfile.ZipFile(tmp_path / "huge.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * (21 << 20))
    for path, cause in [
        (SHEETS / "error-cell.xlsx", "shows an error"),
        (tmp_path / "text.xlsx", "cannot be read as a workbook"),
        (tmp_path / "huge.ods", "too large"),
        (tmp_path / "missing.ods", "Check the path"),
    ]:
        with pytest.raises(WoprError, match=cause):
            from_workbook(path)


def test_a_pipe_takes_the_pads_lines_and_stores_nothing(home):
    typed = "Ann 600\nundo\ndead\nAnn 5 vs 30\nBob 31 gin\nfix 1 Ann 100\n"
    done = wopr(*TALLY, typed=typed)
    assert "line 6: That would end the game at hand 2" in done.stderr
    typed = typed.replace("1 Ann 100", "2 Ann 80") + "new game\nBob 7"
    *_, first, _, last = objects(wopr(*TALLY, "--json", typed=typed))
    assert first == {"totals": {"Ann": 105, "Bob": 0}, "winner": "Ann"}
    assert last == {"totals": {"Ann": 0, "Bob": 7}, "winner": None, "series": first["totals"]}
    assert not home.exists()
