import pytest
from deals import DEFENDER, KNOCKER

from wopr import Card, Hand, Spread, WoprError
from wopr.text.card_rows import HandReader, KnockReader
from wopr.text.rows import read_rows

COMMAS, OTHER_COMMAS = KNOCKER.replace(" ", ","), DEFENDER.replace(" ", ",")


def rows(text, reader):
    lines = enumerate(text.split("\n"), 1)
    return list(filter(None, read_rows(lines, "input", reader.read, reader.is_heading)))


@pytest.mark.parametrize(
    "text",
    [
        f"sep=,\n{COMMAS},,\n,,,",
        "Card 1;Card 2\n" + ";".join(f'"{card}"' for card in KNOCKER.split()),
        f'Hands as of 3 May\n\nhand,note\n"{COMMAS}","keep the 5S, I think"',
        f"#,Hand\n#1,{KNOCKER}",
        f"1\t{KNOCKER}\t5\tgood",
        f"#{DEFENDER}\n{KNOCKER} # ours",
        f"Hand,{','.join(f'Card {at}' for at in range(1, 11))}\n1,{COMMAS}",
        f"Cards,Notes\n{COMMAS}",
        f"Game,Friday\n{COMMAS}",
        f"Player,Hand\nAl,{KNOCKER}",
        f"Name,Cards,Note\nAS,{KNOCKER},7H",
        f"```text\n| {KNOCKER} |\n```",
    ],
)
def test_a_hand_as_people_save_it(text):
    assert rows(text, HandReader()) == [Hand(KNOCKER)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "line 1: 'HELLO' is not a card"),
        (f"{KNOCKER}\nhello", "line 2: 'HELLO'"),
        (f"3H 4X\n{KNOCKER}", "line 1: '4X'"),
        (f"{KNOCKER},6X", "'6X'"),
        (f"{KNOCKER},queen of spodes", "'QUEEN'"),
        (f"{COMMAS},joker", "'JOKER'"),
        (f"{KNOCKER},3H", "3H is there twice"),
        (f"7,{COMMAS}", "'7'"),
        (f"Hand{',Card' * 11}\n1,6X,{COMMAS}", "'6X'"),
        (KNOCKER[3:], "this has 9"),
        (f"{KNOCKER} AC AD", "this has 12"),
    ],
)
def test_a_bad_hand_is_never_passed_over(text, cause):
    with pytest.raises(WoprError, match=cause):
        rows(text, HandReader())


@pytest.mark.parametrize(
    "text",
    [
        f"{KNOCKER}|{DEFENDER}",
        f"{COMMAS},|,{OTHER_COMMAS},,",
        f"{COMMAS},{OTHER_COMMAS}",
        f"{COMMAS};{OTHER_COMMAS}",
        f'Knocker,Defender,Note\n"{COMMAS}","{OTHER_COMMAS}",close one',
        f"Knocker,Defender,Upcard\n{COMMAS},{OTHER_COMMAS}",
        f"Knocker,Defender,Notes\n{COMMAS},{OTHER_COMMAS}",
        f"Defender\tKnocker\n{DEFENDER}\t{KNOCKER}",
        f'"{KNOCKER} | {DEFENDER}",close one',
        f"{KNOCKER} | {DEFENDER} | close one",
        f"[{KNOCKER}] | [{DEFENDER}]",
    ],
)
def test_a_knock_as_people_save_it(text):
    assert rows(text, KnockReader()) == [(Hand(KNOCKER), Hand(DEFENDER), None)]


@pytest.mark.parametrize(
    "text",
    [
        f"Knocker,Defender,Upcard\n{COMMAS},{OTHER_COMMAS},9H",
        f"Upcard,Knocker,Defender\n9H,{KNOCKER},{DEFENDER}",
        f"Knocker{',' * 10}Defender{',' * 10}Upcard\n{COMMAS},{OTHER_COMMAS},9H",
    ],
)
def test_a_header_says_where_the_upcard_is(text):
    assert rows(text, KnockReader()) == [(Hand(KNOCKER), Hand(DEFENDER), Card.parse("9H"))]


def test_brackets_name_the_spread_and_a_third_part_the_upcard():
    knock = KnockReader().read(f"[3H, 4H, 5H] (8C 8D 8S) JC JD JS 5S | {DEFENDER} | 9H")
    assert knock == (Spread(KNOCKER, ["3H 4H 5H", "8C 8D 8S"]), Hand(DEFENDER), Card.parse("9H"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{KNOCKER} {DEFENDER}", "A knock is written"),
        (f"{KNOCKER} | {DEFENDER} | 9X", "'9X'"),
        (f"{KNOCKER} | {DEFENDER.replace('9C', 'nine')}", "'NINE'"),
    ],
)
def test_a_bad_knock_names_the_cause(text, cause):
    with pytest.raises(WoprError, match=cause):
        rows(text, KnockReader())
