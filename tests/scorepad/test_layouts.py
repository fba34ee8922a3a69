from random import Random

from reading_sheets import read
from sheet_layouts import written

from wopr import WoprError

SHEETS = [written(Random(seed)) for seed in range(400)]


def outcome(sheet):
    return sheet.totals, sheet.winner, [column.boxes for column in sheet.columns]


def test_every_layout_is_read_right_or_refused():
    right = 0
    for each in SHEETS:
        try:
            pad = read(each.text, each.players, each.rules, running=each.running or None)
        except WoprError as error:
            assert str(error).startswith("input, line "), each.text
            continue
        assert outcome(pad.game.sheet) == outcome(each.sheet), each.text
        right += 1
    assert right > 0.9 * len(SHEETS)


def test_running_totals_are_never_added_up_without_a_word():
    refused = 0
    for each in (each for each in SHEETS if each.running):
        notes = []
        try:
            pad = read(each.text, each.players, each.rules, note=notes.append)
        except WoprError:
            refused += 1
            continue
        if outcome(pad.game.sheet) != outcome(each.sheet):
            assert each.only_rises and "--running" in notes[-1], each.text
    assert refused > 50
