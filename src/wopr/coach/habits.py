"""The kinds of error that a review sums up."""

# The keys are stored, and are in the JSON.
HABITS = {
    "early_knock": "knocking too early",
    "late_knock": "playing on when a knock is better",
    "wrong_knock": "knocking with the wrong cards",
    "weak_take": "taking weak discards",
    "missed_take": "passing up useful discards",
    "feeding": "feeding the other hand's melds",
    "broken_meld": "breaking up melds",
    "lost_outs": "throwing cards that could still meld",
    "high_cards": "holding high cards too long",
    "other_discard": "misjudging close discards",
}
