from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wopr.cli.options import (
    JobsOption,
    JsonOption,
    RulesOption,
    SchedulerOption,
    SetOption,
    ToOption,
)
from wopr.cli.output import complain, console, need_extra, print_json
from wopr.core.errors import WoprError

if TYPE_CHECKING:
    from wopr.lab.arena import Arena


def command(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="Two or more: `classic`, `mybot.py:MyBot`, `module:MyBot` or `run:COMMAND`.",
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            min=1,
            metavar="N",
            help="Games for each two bots: 1,000, or with --sequential at most 100,000.",
        ),
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    to: ToOption = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="Repeat a run exactly.")
    ] = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Stop as soon as the answer is clear.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Write the games to a new file.")
    ] = None,
    move_time: Annotated[
        float, typer.Option("--move-time", metavar="SECONDS", help="An outside bot's, for a move.")
    ] = 10.0,
    echo: Annotated[bool, typer.Option("--echo", help="Show what outside bots print.")] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play bots against each other, each deal from both seats. Three or more get ratings.

    Example: `wopr arena mybot.py:MyBot classic --games 2000`
    """
    import secrets

    from wopr.lab.arena import Arena
    from wopr.lab.pairing import Terms
    from wopr.text.house_rules import chosen_rules

    if len(bots) < 2:
        raise WoprError("Name two bots or more, as in: wopr arena classic random")
    if not move_time > 0:
        raise WoprError("--move-time must be more than 0 seconds.")
    if save is not None and save.expanduser().is_file() and save.expanduser().stat().st_size:
        raise WoprError(f"{save} is there already. Name a new file for --save.")
    if scheduler is not None:
        need_extra("cluster", "distributed")
    terms = Terms(
        bots=tuple(bots),
        games=games or (100_000 if sequential else 1000),
        rules=chosen_rules(rules, settings, to),
        seed=secrets.randbelow(10**15) if seed is None else seed,  # too many for a bot to try
        sequential=sequential,
        save=save is not None,
        seconds=move_time,
        echo=echo,
    )
    arena = Arena(terms)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(arena, jobs, scheduler, save)
    except KeyboardInterrupt:
        _report(arena, as_json, interrupted=True)
        raise typer.Exit(130) from None
    except (WoprError, OSError):
        if arena.games_played:  # a lost cluster or a full disk need not cost the games played
            _report(arena, as_json, interrupted=True)
        raise
    _report(arena, as_json, interrupted=False)


def _report(arena: Arena, as_json: bool, interrupted: bool) -> None:
    from wopr.lab import report

    objects = report.results(arena, interrupted)
    if as_json:
        for fields in objects:
            print_json(fields)
    else:
        print(*report.lines(objects), sep="\n")


def _run(arena: Arena, jobs: int | None, scheduler: str | None, save: Path | None) -> None:
    told: set[int] = set()
    with ExitStack() as stack:
        file = stack.enter_context(save.expanduser().open("wb", buffering=0)) if save else None
        show = stack.enter_context(_progress(arena))
        for played in stack.enter_context(closing(arena.run(jobs, scheduler))):
            if file:
                file.write(played.records.encode())
            for side, fault in played.tally.faults.items():
                if played.sides[side] not in told:
                    told.add(played.sides[side])
                    complain(f"Forfeit: {fault}")
            show()


@contextmanager
def _progress(arena: Arena) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress

    columns = progress.BarColumn(20), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    note = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(*columns, note, console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=arena.games_planned)

        def show() -> None:
            share = f"first bot {arena.matches[0, 1].tally.share:.1%}"
            bar.update(
                task,
                completed=arena.games_played,
                total=arena.games_planned,
                description=share if len(arena.matches) == 1 else "",
            )

        yield show
