import pytest

from wopr import WoprError
from wopr.scorepad.sheet_reader import TallyReader, read_players
from wopr.text.rows import read_rows


def entries(text, players="Ann,Mary Jo", note=lambda message: None):
    reader = TallyReader(read_players(players), note)
    lines = enumerate(text.split("\n"), 1)
    return list(filter(None, read_rows(lines, "input", reader.read, reader.is_heading, note)))


@pytest.mark.parametrize(
    "text",
    [
        "Ann 45\nMary Jo 0",
        "  ANN:45  # gin\ndead\n\nmary   jo = +0 points",
        "Ann - 45\n'Mary Jo' 0",
        'sep=;\n"Ann";"45,0";\n;;\n"Mary Jo";0;',
        "Ann\t45.00\tclose\nMary Jo\t0",
        "1,2026-05-03,Ann,45\n#2,2026-05-03,Mary Jo,0",
        "Gin night 2026\nName Points\nAnn 45\nMary Jo 0",
        "Ann vs Mary Jo,,\nSpieler,Punkte\nAnn,45\nMary Jo,0\nTotal,45",
        "Ann and Mary Jo, 3/5/2026\nAnn 45\nMary Jo 0",
        "Points,Total score,Winner,Note\n45,45,Ann,good; close\n0,45,Mary Jo,",
        "#,Mary Jo,Ann\n1,0,45\n2,,\n3,0,-\nTotal,0,45",
        "Ann's gin night\nGame 2\nAnn, Mary Jo\nAnn,45\nMary Jo 0",
        "Ann\tMary Jo\n45\n\t0",
        "Round,Ann's score,Mary Jo's score\n1,45,\n2,,0",
        "Ann points,Mary Jo points\n45,\n,0",
        "Hand,Ann,Mary Jo,Note\n1,45,0,\n2,0,0,dead\n3,,0,tie",
        "1. Ann 45 gin\n2) Mary Jo 0 (knock)",
        "| Player | Score |\n|---|---:|\n| Ann | 45 |\n| Mary Jo | 0 |",
    ],
)
def test_a_tally_as_people_keep_it(text):
    assert entries(text) == [((0,), 45), ((1,), 0)]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Hand,Ann,Mary Jo\n1,30,\n2,25,\n{label},55,0"
            for label in ("Sum", "Grand total", "Subtotal", "")
        ),
        "Ann,Mary Jo\n30,\n25,\n55,0",
        "Winner,Points\nAnn,30\nAnn,25\n,55",
        "Hand,Winner,Points,Ann,Mary Jo\n1,Ann,30,30,0\n2,Ann,25,55,0",
        "Winner,Points,Ann,Mary Jo\nAnn,30,30,0\nAnn,25,55,0",
        "Hand,Winner,Total points,Hand points\n1,Ann,30,30\n2,Ann,55,25",
        "Hand,Ann,Mary Jo,Who dealt,Bonus points\n1,30,,Mary Jo,0\n2,25,,Ann,25",
        "Hand,Ann,Mary Jo,Winner,Score\n1,30,,Ann,30\n2,25,,Ann,55",
        "Ann,Mary Jo,Winner,Score\n30,,Ann,30-0\n25,,,",
        "Winner,Points,Ann,Mary Jo\nAnn,30,30,0\ndead,,30,0\nAnn,25,55,0",
        "Winner,Total points,Deadwood points\nAnn,30,5\nAnn,25,0",
        "Ann total,Ann,Mary Jo total,Mary Jo\n30,30,0,\n55,25,0,",
    ],
)
def test_totals_are_never_taken_for_a_hand(text):
    assert entries(text) == [((0,), 30), ((0,), 25)]


@pytest.mark.parametrize(
    "text", ["Hand,Ann,Mary Jo\n1,10,0\n2,10,0\n3,20,0", "Ann,Mary Jo\n10,\n10,\n20,"]
)
def test_a_hand_may_happen_to_equal_the_total(text):
    assert [entry.points for entry in entries(text)] == [10, 10, 20]


def test_a_date_on_the_first_row_only_makes_no_row_of_sums():
    assert entries("Date,Ann,Mary Jo\n1 May,25,\n,25,") == [((0,), 25)] * 2


def test_a_row_taken_for_sums_is_mentioned_and_must_be_the_last():
    notes, text = [], "Ann,Mary Jo\n10,\n15,\n25,0"
    entries(text, note=notes.append)
    assert notes == ["'25,0' is skipped as a row of sums."]
    with pytest.raises(WoprError, match="line 5: A hand follows"):
        entries(text + "\n,5")


def test_a_sheet_of_running_totals_alone_is_refused():
    with pytest.raises(WoprError, match="line 2: These are running totals"):
        entries("Hand,Ann total,Mary Jo total\n1,30,0\n2,55,0")


def test_a_skipped_title_is_mentioned():
    notes = []
    entries("Gin night\nAnn 5", note=notes.append)
    assert notes == ["input, line 1: skipped as a heading."]


def test_names_may_hold_numbers_and_the_words_of_a_header():
    assert entries("Player #2 7\nplayer 1,8", "Player 1,Player #2") == [((1,), 7), ((0,), 8)]
    assert entries("Total 7\nwinner 8", "Winner,Total") == [((1,), 7), ((0,), 8)]
    assert entries("2 7\n1,8", "1,2") == [((1,), 7), ((0,), 8)]


@pytest.mark.parametrize(
    "text", ["Ann+Cy 9", "Ann & Cy 9", "ann and cy 9", "Ann Cy 9", "Ann,Cy,9", "Ann,Bo,Cy\n9,0,9"]
)
def test_a_captain_and_partner_score_together(text):
    assert entries(text, "Ann,Bo,Cy") == [((0, 2), 9)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Carol 25", "line 1: There is no player 'Carol'"),
        ("Anne 25", "line 1: .* Did you mean Ann"),
        ("Carol 2O", "line 1: There is no player"),
        ("Ann", "line 1: 'Ann' is not a name and points"),
        ("Ann twenty", "line 1: .* not a name and points"),
        ("Mary Jo twenty", "line 1: .* not a name and points"),
        ("Ann 25 or so", "line 1: .* not a name and points"),
        ("Ann -5", "line 1: Points are a whole number"),
        ("Ann 2.5", "line 1: Points are a whole number"),
        ("Ann 1.000", "line 1: Points are a whole number"),
        ("Ann,25,50", "line 1"),
        ("Ann 1\nGin night", "line 2"),
        ("Name,Points\n#REF!,5", "line 2: There is no player '#REF!'"),
        ("Ann,Mary Jo\n25,10", "line 2: .* not running totals"),
        ("Ann,Mary Jo\n0,0", "line 2: This row does not show who won"),
        ("Ann 1\n" + ":" * 4000 + "x", "line 2"),
    ],
    ids=range(16),
)
def test_a_slip_is_never_taken_for_a_title(text, cause):
    with pytest.raises(WoprError, match=cause):
        entries(f"{text}\nAnn 1")


@pytest.mark.parametrize("players", ["Ann,ANN", "Ann,,Bo", "x" * 33 + ",Bo"])
def test_bad_players(players):
    with pytest.raises(WoprError):
        read_players(players)


@pytest.mark.parametrize("title", ["Gin night - Dec 25", "Friday game, March 3"])
def test_a_title_may_end_in_a_day_of_the_month(title):
    assert entries(f"{title}\nAnn 45") == entries("Ann 45")
    with pytest.raises(WoprError, match="no player"):
        entries("Dec 25\nAnn 45")
