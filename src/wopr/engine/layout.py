"""The sizes and order of what goes into the three networks, and of what comes out."""

# The belief network reads one suit at a time: planes of 13 ranks, for that suit and then summed
# over the other three. So no suit is special.
MINE, KNOWN, DEAD, THROWN, THROWN_LATELY, PASSED, PASSED_LATELY = range(7)
THROWN_FOR_A_TAKE, SHOWN, LIVE_MELDS, KNOWN_MELDS = range(7, 11)
OWN_PLANES, SHARED_PLANES = 11, 7
STYLE_SIZE = 18
CLUE_SIZE = 13 * (OWN_PLANES + SHARED_PLANES) + STYLE_SIZE + 20

# Its answers about each card: the opponent holds it; holds it unmatched; will soon throw it; could
# meld it; could knock with it; would have gin with it. Then its answers about the opponent.
HELD, LOOSE, COMING, WANTED, KNOCKS, GINS = range(6)
ANSWERS = 6
DEADWOOD_MARKS = (1, 2, 3, 5, 7, 10, 14, 20, 30, 45)
UNMATCHED_MARKS = (1, 2, 3, 4)
TRAITS = 4  # knocks at once; waits for gin; throws its highest card; is not a network
SUMMARY_SIZE = len(DEADWOOD_MARKS) + len(UNMATCHED_MARKS) + TRAITS
BELIEF_SIZE = 13 * ANSWERS + SUMMARY_SIZE

# The ways to win a hand, by the margin in deadwood. A margin between two of these is shared
# between them. An outcome is one of them for this seat, one for the opponent, or a dead hand.
MARGINS = {
    "knock": (0, 3, 6, 10, 15, 21, 28, 38, 55, 98),
    "gin": (0, 3, 6, 10, 16, 25, 45, 98),
    "undercut": (0, 3, 10),
}
WINS = sum(map(len, MARGINS.values()))
OUTCOMES = 2 * WINS + 1

# The knock network says how much deadwood the defender will be left with, on these marks.
DEFENCES = (*range(13), 15, 18, 22, 26, 31, 37, 44, 52, 62, 75, 98)

STAKE_SIZE = 8
CONTEXT_SIZE = SUMMARY_SIZE + STYLE_SIZE + STAKE_SIZE + 14
TIE_AT = CONTEXT_SIZE - 8  # the input that says a tie goes to the knocker
PLAY_SIZE = CONTEXT_SIZE + 172
KNOCK_SIZE = CONTEXT_SIZE + 38

EVERYTHING = 256  # a memory this long forgets nothing

# The reader scores a whole hand. It has a weight for each card in each of these roles, and for
# the hand's deadwood and its number of unmatched cards. It also says what kind of player holds it.
ROLES = 6
IN_SET, IN_RUN, PAIRED, ALONE, AWAITED, FITTING = range(ROLES)  # the last two are not in the hand
DEADWOOD_STEPS = (*range(1, 12), 13, 15, 18, 21, 25, 29, 34, 39, 45, 52, 60, 70)
SHAPE_SIZE = len(DEADWOOD_STEPS) + 1 + 12
SCORE_SIZE = 64 * ROLES + SHAPE_SIZE
KINDS = 4
THOUGHTFUL, HASTY, PATIENT, GREEDY = range(KINDS)  # the middle two knock at once, or only for gin
HABIT_SIZE = 15
READER_IN, READER_OUT = CLUE_SIZE + BELIEF_SIZE + HABIT_SIZE, 13 * ROLES + SHAPE_SIZE + KINDS

# The playout policy and the critic have inputs that are on or off, and then the hand's setting.
# Their first layer is wide, and the critic has it once for each hand. Two narrow ones follow.
POLICY_SWITCHES, CRITIC_SWITCHES, MOST_ON = 3072, 3072, 127
AFTER_STOCK, AFTER_TAKE, WAITING, KNOCKING = range(4)  # the kinds of move that the policy scores
SETTING_SIZE = STAKE_SIZE + KINDS + 3
WIDE, NARROW = 128, 32
POLICY_SCALE = 8.0  # points for each unit of its output
CRITIC_SCALE = 0.125  # of its outputs, which are the chances of the outcomes

# An ending is exact where an outcome is rough: a way to win and its margin, for this seat and then
# for the opponent, or last of all a dead hand.
WAYS_TO_WIN = ("knock", "gin", "undercut", "big gin")
MARGIN_COUNT = 99
DEAD_ENDING = 2 * len(WAYS_TO_WIN) * MARGIN_COUNT

# A playout's record: the luck of its draws; its points, chance and worth; its ending, or -1 if
# the critic judged it; and 1 if the first discard was taken.
LUCKS = 12
ENDING_AT, TAKEN_AT = LUCKS + 3, LUCKS + 4
RECORD_SIZE = LUCKS + 5
