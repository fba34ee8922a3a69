"""What a move's cost is called."""

GRADES = ("best", "good", "inaccuracy", "mistake", "blunder")
LEAST_COSTS = {"blunder": 5.0, "mistake": 2.0, "inaccuracy": 0.8}  # in points
COSTLY = ("mistake", "blunder")  # worth a tutor's stop, and a drill


def grade_of(cost: float) -> str:
    """It goes by the cost as that is printed, so that the two never disagree."""
    shown = round(cost, 1)
    if not shown:
        return "best"
    return next((grade for grade, least in LEAST_COSTS.items() if shown >= least), "good")
