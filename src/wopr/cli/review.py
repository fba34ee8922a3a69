from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wopr.cli.options import JsonOption, ProfileOption
from wopr.cli.output import console, print_json
from wopr.cli.saved import opened_store, remark
from wopr.core.errors import WoprError
from wopr.text.files import is_foreign, write_file
from wopr.text.names import printable

if TYPE_CHECKING:
    from wopr.coach.review import Review
    from wopr.store.store import Store

MISTAKES_SHOWN = 10
_MADE_BY = b'<meta name="generator" content="wopr review">'


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="[ID|FILE]", help="By default, your last game.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose play; by default, yours.")
    ] = None,
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write a page to keep or send.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Each game not yet reviewed, for stats and drills.")
    ] = False,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """See what each decision cost, and how much of the result was luck.

    Example: `wopr review --html review.html`
    """
    from wopr.coach.page import review_page
    from wopr.coach.review import review_game
    from wopr.coach.save_review import keep
    from wopr.console.coaching.commands import reviewed_player

    if every and (game, player, html) != (None, None, None):
        raise WoprError("--all goes with no game, --player or --html.")
    page = None if html is None else _free_path(html)
    with opened_store() as store:
        name = store.known_profile(profile)
        if every:
            _review_all(store, name, as_json)
            return
        record = store.find(name, game)
        if not record.hands:
            raise WoprError("That game has no finished hand, so there is nothing to review.")
        seat = reviewed_player(record, name, player)
        with _progress_bar() as progress:
            review = review_game(record, seat, progress)
        keep(store, name, review)
    if page:
        write_file(page, review_page(review))
    _print(review, as_json)
    if page:
        remark(f"Wrote {html}.")


def _free_path(name: str) -> Path:
    """An earlier review's page may be written over, but nothing else."""
    path = Path(os.path.expanduser(name))
    if is_foreign(path, _MADE_BY):
        raise WoprError(f"{name} exists, and is not a review. Choose another name.")
    return path


def _print(review: Review, as_json: bool) -> None:
    from wopr.coach import report

    if as_json:
        for decision in review.costliest:
            print_json(report.decision_fields(decision))
        print_json(report.summary_fields(review))
        return
    ascii_only = not (sys.stdout.encoding or "").lower().startswith("utf")
    lines = [
        report.title(review),
        *report.summary_lines(review, ascii_only),
        *report.error_lines(review, MISTAKES_SHOWN),
    ]
    print(*map(printable, lines), sep="\n")


def _review_all(store: Store, profile: str, as_json: bool) -> None:
    from wopr.coach.save_review import catch_up

    with _progress_bar() as progress:
        summaries = catch_up(store, profile, progress)
    for fields in summaries:
        if as_json:
            print_json(fields)
        else:
            print(f"{fields['game']}  {fields['cost_per_decision']:.2f} points lost a decision")
    if not summaries:
        remark(f"{profile} has no game left to review.")


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    from rich.progress import Progress

    hidden = not sys.stderr.isatty()
    with Progress(console=console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("Reviewing", total=1)
        yield lambda share: bar.update(task, completed=share)
