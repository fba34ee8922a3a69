"""`wopr verify`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wopr.cli.options import JsonOption, ProfileOption
from wopr.cli.output import print_json
from wopr.cli.saved import opened_store, with_progress
from wopr.text.grammar import counted

if TYPE_CHECKING:
    from wopr.record.record import Record


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="ID|FILE", help="A game or a file; by default, the last game."),
    ] = None,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check that each deal follows from its secret and your cut.

    Example: `wopr verify games.txt`
    """
    from wopr.record.files import records_in_file
    from wopr.store.store import names_file

    with opened_store() as store:
        if game is not None and names_file(game):
            records: Iterable[Record] = records_in_file(game)
        else:
            records = [store.find(store.known_profile(profile), game)]
        checks = [check for record in with_progress(records) for check in _checks(record)]
        verdicts = Counter(check["verdict"] for check in checks)
        if as_json:
            for check in checks:
                print_json(check)
            print_json({name: verdicts[name] for name in ("fair", "failed", "unchecked")})
        else:
            print(*_lines(checks, verdicts), sep="\n")
    if verdicts["failed"]:
        raise typer.Exit(1)


def _checks(record: Record) -> Iterator[dict[str, Any]]:
    from wopr.record.fair import fingerprint, first_difference
    from wopr.record.record import short_id

    for number, hand in enumerate(record.hands, 1):
        fault = hand.secret and first_difference(hand.deck, hand.secret, hand.cut)
        yield {
            "game": short_id(record.id),
            "full_id": record.id,
            "hand": number,
            "verdict": "unchecked" if hand.secret is None else "failed" if fault else "fair",
            "fingerprint": hand.secret and fingerprint(hand.secret),
            "secret": hand.secret,
            "cut": hand.cut,
            "fault": fault,
        }


def _lines(checks: list[dict[str, Any]], verdicts: Counter[str]) -> Iterator[str]:
    for check in checks:
        if check["hand"] == 1:
            yield f"Game {check['game']}"
        start = f"Hand {check['hand']:>2}"
        if check["secret"] is None:
            yield f"{start}  no secret, so nothing to check: a prepared, typed or arena deck"
            continue
        cut = f"cut {check['cut']}" if check["cut"] else "no cut"
        verdict = f"FAILED: {check['fault']}" if check["fault"] else "OK"
        yield f"{start}  {check['fingerprint']}  {cut}  {verdict}"
    yield ""
    yield (
        f"{counted(len(checks), 'deal')}: {verdicts['fair']:,} verified, "
        f"{verdicts['failed']:,} failed, {verdicts['unchecked']:,} with no secret."
    )
    if verdicts["fair"] and not verdicts["failed"]:
        yield "Compare each fingerprint with the one that you were shown before the deal."
        if any(check["secret"] and not check["cut"] for check in checks):
            yield "With no cut, this shows only that the deck was fixed by then. Try CUT word."
