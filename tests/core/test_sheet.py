import pytest

from wopr import PositionError, Rules, RulesError, Sheet, WrongTimeError


def sheet_of(rules, *hands, players=2):
    sheet = Sheet(rules, players)
    for *winners, points in hands:
        sheet.enter(winners, points)
    return sheet


def columns(sheet):
    return [tuple(column.points) for column in sheet.columns]


def test_the_official_totals():
    shutout = (0, 30), (0, 30), (0, 30), (0, 20)
    assert sheet_of("official", *shutout).totals == (520, 0)
    assert sheet_of(Rules.preset("official").replace(shutout="all"), *shutout).totals == (620, 0)
    assert sheet_of("official", (0, 40), (1, 25), (0, 40), (1, 35), (0, 27)).totals == (282, 110)


def test_bonuses_never_count_toward_the_target():
    sheet = sheet_of("official", *[(0, 11)] * 9)
    assert (sheet.winner, sheet.totals) == (None, (99, 0))


def test_reaching_the_target_wins_even_with_the_lower_total():
    sheet = sheet_of("official", *[(1, 11)] * 9, (0, 100))
    assert (sheet.winner, sheet.totals) == (0, (225, 324))


def test_a_hand_won_with_nothing_earns_a_box_but_does_not_avert_a_shutout():
    assert sheet_of("official", (1, 0), (0, 100)).totals == (425, 25)


def test_no_hand_follows_the_end():
    with pytest.raises(WrongTimeError, match="over"):
        sheet_of("wopr", (0, 100), (1, 1))


@pytest.mark.parametrize(
    ("players", "winners", "points"),
    [(2, [0], -1), (2, [], 5), (2, [2], 5), (2, [-1], 5), (2, [0, 1], 5), (3, [1, 1], 5)],
)
def test_an_impossible_entry_changes_nothing(players, winners, points):
    sheet = Sheet("wopr", players)
    with pytest.raises(PositionError):
        sheet.enter(winners, points)
    assert not any(sheet.totals)


def test_points_are_whole():
    with pytest.raises(TypeError):
        Sheet().enter([0], 2.5)


class TestHollywood:
    def test_wins_go_in_one_game_then_two_then_three(self):
        sheet = sheet_of("hollywood", (0, 10), (0, 20), (1, 5), (0, 30), (0, 1))
        assert columns(sheet) == [(61, 5), (51, 0), (31, 0)]

    def test_a_win_with_nothing_is_an_entry(self):
        assert columns(sheet_of("hollywood", (0, 0), (0, 7))) == [(7, 0), (7, 0), (0, 0)]

    def test_a_first_win_goes_in_the_first_game_still_open(self):
        sheet = sheet_of("hollywood", (0, 100), (1, 8), (1, 4), (0, 3))
        assert columns(sheet) == [(100, 0), (3, 12), (0, 4)]
        assert (sheet.points, sheet.totals, sheet.winner) == ((3, 12), (428, 16), None)

    def test_each_game_has_its_own_winner(self):
        hands = (0, 1), (0, 1), (0, 1), (1, 100), (1, 100), (0, 99)
        sheet = sheet_of("hollywood", *hands)
        assert [column.winner for column in sheet.columns] == [1, 1, 0]

    def test_the_highest_grand_total_wins_whoever_closes_last(self):
        sheet = sheet_of("hollywood", (0, 100), (0, 100), (1, 100))
        assert (sheet.totals, sheet.winner) == ((850, 425), 0)

    @pytest.mark.parametrize("last", [0, 1])
    def test_if_level_whoever_closed_the_last_game(self, last):
        sheet = sheet_of(Rules(hollywood=True), (1 - last, 100), (1 - last, 100), (last, 200))
        assert (sheet.totals, sheet.winner) == ((200, 200), last)

    def test_it_is_refused_for_three(self):
        with pytest.raises(RulesError, match="two players"):
            Sheet("hollywood", 3)


class TestThreeHanded:
    def test_the_game_goes_on_until_one_is_alone_in_the_lead(self):
        sheet = sheet_of("official", (0, 1, 110), players=3)
        assert (sheet.winner, sheet.totals) == (None, (110, 110, 0))
        sheet.enter([2, 1], 5)
        assert (sheet.winner, sheet.totals) == (1, (135, 265, 30))

    def test_a_shutout_needs_both_others_to_have_nothing(self):
        assert sheet_of("official", (2, 100), players=3).totals == (0, 0, 425)
        assert sheet_of("official", (0, 1), (2, 100), players=3).totals == (26, 0, 225)
