"""The tutorial's script: four prepared hands, which add up to a game won.

WOPR never says the word AS, which would be read as the ace of spades.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """What WOPR says, then the `move` that it waits for, or Enter. `clue` follows a wrong move."""

    words: str
    move: str = ""
    clue: str = ""


@dataclass(frozen=True)
class Lesson:
    """`replies` are WOPR's moves, and `moral` is said over the showdown."""

    title: str
    deck: str
    steps: tuple[Step, ...]
    replies: tuple[str, ...]
    moral: str


LESSONS = (
    Lesson(
        "MELDS AND KNOCKING",
        "4H 5H 6H 8C 8D 8S AS 3D QC KS | 10C 10D 10H AD 2S 4C 5S 6D 9S KH | 7H | JD 2C",
        (
            Step(
                "WE HOLD TEN CARDS EACH, AND RACE TO ARRANGE THEM INTO MELDS. A CARD'S NAME IS "
                "ITS RANK AND SUIT: 8C IS THE EIGHT OF CLUBS, AND D, H AND S ARE DIAMONDS, "
                "HEARTS AND SPADES."
            ),
            Step(
                "YOU HAVE TWO MELDS ALREADY. 8C 8D 8S IS A SET: THREE OR FOUR OF ONE RANK. "
                "4H 5H 6H IS A RUN: THREE OR MORE IN A ROW, IN ONE SUIT. ACES ARE LOW, AND A CARD "
                "SERVES IN ONE MELD ONLY."
            ),
            Step(
                "CARDS IN NO MELD ARE DEADWOOD, AND YOU WANT LITTLE OF IT. AN ACE COUNTS 1, A "
                "JACK, QUEEN OR KING 10, AND ANY OTHER CARD ITS NUMBER. YOURS IS AS 3D QC KS: "
                "1 + 3 + 10 + 10 = 24."
            ),
            Step(
                "A TURN BEGINS WITH A DRAW: AN UNSEEN CARD FROM THE STOCK, OR THE TOP DISCARD. "
                "THAT IS 7H, WHICH MAKES YOUR RUN LONGER. TYPE D AND ENTER TO TAKE IT.",
                "take",
                "THE STOCK IS A GAMBLE, AND 7H IS SURE TO FIT 4H 5H 6H. TYPE D.",
            ),
            Step(
                "A TURN ENDS WITH A DISCARD, SO THAT YOU HOLD TEN AGAIN. HIGH DEADWOOD IS THE "
                "USUAL CHOICE. TYPE KS TO THROW THE KING OF SPADES.",
                "discard KS",
                "KS IS IN NO MELD, AND NOTHING COUNTS MORE THAN ITS 10. TYPE KS.",
            ),
            Step(
                "I DREW, AND THREW JD. IT MAKES NO MELD FOR YOU, SO TRY THE STOCK: TYPE S.",
                "stock",
                "JD WOULD ONLY BE 10 MORE DEADWOOD. TYPE S.",
            ),
            Step(
                "IF YOUR DISCARD LEAVES 10 DEADWOOD OR LESS, YOU MAY KNOCK. THAT ENDS THE HAND, "
                "AND THE LOWER DEADWOOD WINS. WITHOUT QC YOU HAVE 1 + 2 + 3 = 6. TYPE KNOCK QC.",
                "knock QC",
                "A PLAIN DISCARD WOULD PLAY ON. TO END THE HAND, TYPE KNOCK QC.",
            ),
        ),
        ("stock", "discard JD"),
        "THE KNOCKER SCORES THE DIFFERENCE IN DEADWOOD: MY 37 LESS YOUR 6 IS 31. THE FIRST TO 100 "
        "WINS THE GAME.",
    ),
    Lesson(
        "LAY-OFFS",
        "3S 4S 5S 8C 8H 10D QC 2D 4C 6H | 7D 8D KC KH KS 2C 2H 4H 7S 8S | 9D | 2S",
        (
            Step(
                "WE TAKE TURNS TO BEGIN. I TOOK 9D AND THREW 8S. NOW YOU CHOOSE: S FOR THE STOCK, "
                "OR D FOR THE DISCARD?",
                "take",
                "LOOK AGAIN: 8S MAKES A SET WITH YOUR 8C 8H. TYPE D.",
            ),
            Step(
                "A SET. YOUR HIGHEST DEADWOOD IS NOW 10D AND QC. BUT YOU SAW ME TAKE 9D, AND I CAN "
                "TAKE WHAT YOU THROW. WHICH OF THE TWO IS SAFER? TYPE IT.",
                "discard QC",
                "10D IS NEXT TO THE 9D THAT I TOOK, AND MAY FIT A RUN OF MINE. TYPE QC.",
            ),
        ),
        ("take", "discard 8S", "stock", "knock 7S"),
        "I KNOCKED, SO YOU LAY OFF: DEADWOOD THAT FITS MY MELDS DOES NOT COUNT. 10D GOES ON MY RUN "
        "AND 2D ON MY SET. YOUR 22 FALLS TO 10, AND I SCORE 6, NOT 18. THE TABLE DOES THIS FOR "
        "YOU.",
    ),
    Lesson(
        "THE UNDERCUT",
        "5C 5D 5H 9S 10S JS AC 2H 9D KH | QC QD QH 6D 7D 8D 3C 3S 8H 10C | 7C | AS 3H",
        (
            Step(
                "YOUR TURN. DOES 7C MAKE A MELD FOR YOU? TYPE D IF IT DOES, AND S IF NOT.",
                "stock",
                "7C NEEDS TWO MORE SEVENS, OR TWO CLUBS IN A ROW WITH IT. TYPE S.",
            ),
            Step(
                "AN ACE IS CHEAP TO KEEP. WHICH DISCARD LEAVES YOU THE LEAST DEADWOOD?",
                "discard KH",
                "KEEP YOUR MELDS, AND THROW THE HIGHEST CARD OUTSIDE THEM. TYPE KH.",
            ),
        ),
        ("stock", "knock 10C"),
        "I KNOCKED WITH 8, BUT AFTER LAYING OFF 9D YOU HAVE 4. TO TIE OR BEAT THE KNOCKER IS "
        "AN UNDERCUT: YOU SCORE THE DIFFERENCE AND A BONUS OF 25. THAT IS THE RISK IN EVERY KNOCK, "
        "YOURS TOO.",
    ),
    Lesson(
        "GIN",
        "2S 3S 4S 5S 7C 7D 7H JD QD 9C | 9D 9H 9S 2H 3H 4H 6S AC 5D 8C | 6H | KD",
        (
            Step(
                "THE LAST HAND. I THREW KD. STOCK OR DISCARD?",
                "take",
                "KD MAKES A RUN WITH YOUR JD QD. TYPE D.",
            ),
            Step(
                "TEN OF YOUR CARDS ARE NOW IN MELDS. A KNOCK WITH NO DEADWOOD AT ALL IS GIN. TYPE "
                "GIN AND THE CARD THAT IS LEFT OVER.",
                "knock 9C",
                "9C IS THE ONLY CARD IN NO MELD. TYPE GIN 9C.",
            ),
        ),
        ("stock", "discard KD"),
        "GIN SCORES A BONUS OF 25 AND ALL MY DEADWOOD. IT CANNOT BE UNDERCUT, AND I MAY NOT LAY "
        "OFF, THOUGH 6S FITS YOUR RUN. THAT MAKES 105: YOU WIN THE GAME.",
    ),
)

SUMMARY = (
    "MELD       three or four of a rank, or three or more in a row in one suit",
    "DEADWOOD   cards in no meld: ace 1, picture 10, any other its number",
    "A TURN     S or D to draw, then a card, such as 7H, to discard",
    "KNOCK 7H   with 10 deadwood or less: the knocker scores the difference",
    "LAY-OFF    the defender's cards that fit the knocker's melds do not count",
    "UNDERCUT   a defender who ties or beats it scores the difference and 25",
    "GIN 7H     no deadwood: 25 and all the other's deadwood, with no lay-offs",
    "DEAD HAND  nobody has knocked when the stock is down to two: no score",
    "",
    "In a game, HINT suggests a move, UNDO takes one back, and REVIEW, after a",
    "hand, shows what your mistakes cost. HELP lists everything.",
)
