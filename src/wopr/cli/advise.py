from typing import Annotated

import typer

from wopr.cli.options import JsonOption, RulesOption, SetOption, ToOption, UpcardOption

MOVES_SHOWN = 5
THEM = "your opponent"


def command(
    hand: Annotated[
        str, typer.Option(metavar="CARDS", help="Ten to ask about the draw; eleven, the discard.")
    ],
    pile: Annotated[
        str, typer.Option(metavar="CARDS", help="The discards, oldest first and the top card last.")
    ] = "",
    known: Annotated[
        str, typer.Option(metavar="CARDS", help="What your opponent is known to hold.")
    ] = "",
    taken: Annotated[
        str | None, typer.Option(metavar="CARD", help="The card that you just took from the pile.")
    ] = None,
    stock: Annotated[
        int | None,
        typer.Option(metavar="N", help="Cards in the stock, if you name only part of the pile."),
    ] = None,
    score: Annotated[
        str | None, typer.Option(metavar="YOURS-THEIRS", help="Such as 35-60.")
    ] = None,
    upcard: UpcardOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    to: ToOption = None,
    as_json: JsonOption = False,
) -> None:
    """Get advice on a position from a real table.

    Example: `wopr advise --hand "3H 4H 5H 8C 8D JS QS KD 2C 6D" --pile "KH 9S 8S"`
    """
    from textwrap import fill

    from wopr.cli.output import print_json
    from wopr.coach import report
    from wopr.coach.advice import advise_on_guesses
    from wopr.coach.facts import percent, price, sentence
    from wopr.coach.real_position import Description, read_position, whole_positions
    from wopr.text.house_rules import chosen_rules

    given = Description(hand, pile, known, taken, upcard, stock, score)
    view, assumed = read_position(given, chosen_rules(rules, settings, to))
    if rules is None:
        assumed.append(f"The rules are {view.rules}.")
    advice = advise_on_guesses(view, whole_positions(view))
    reasons = [sentence(advice.facts(option.move), THEM) for option in advice.options]
    if as_json:
        moves = [
            report.option_fields(option) | {"reason": reason}
            for option, reason in zip(advice.options, reasons, strict=True)
        ]
        print_json({"position": report.position_fields(view), "assumed": assumed, "moves": moves})
        return
    print(*report.position_lines(view, "Your opponent"), sep="\n")
    if assumed:
        print(fill(" ".join(["Assumed:", *assumed]), report.WIDTH))
    for at, (option, reason) in enumerate(zip(advice.options[:MOVES_SHOWN], reasons, strict=False)):
        worth = f"costs {price(option.cost, option.chance_cost)}"
        if at == 0:
            worth = f"expects {option.points:+.1f} points; wins the game {percent(option.chance)}"
        print(f"\n{at + 1}. {report.spoken(option, view)} ({option.grade}): {worth}")
        print(fill(reason, report.WIDTH, initial_indent="   ", subsequent_indent="   "))
