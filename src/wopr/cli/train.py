from __future__ import annotations

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wopr.cli.options import JobsOption, JsonOption, SchedulerOption
from wopr.cli.output import complain, need_extra, print_json
from wopr.core.errors import WoprError
from wopr.text.names import printable

if TYPE_CHECKING:
    from wopr.training.curve import Mark


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE.npz", help="Where the weights go. If it is there, training goes on."
        ),
    ],
    hands: Annotated[
        int,
        typer.Option(
            "--hands", min=1, max=10**12, metavar="N", help="Hands to have played in all."
        ),
    ] = 200_000,
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="With the same jobs, it repeats a run.")
    ] = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    as_json: JsonOption = False,
) -> None:
    """Teach a master from nothing, by self-play. Seat it as `master:FILE.npz`.

    Example: `wopr train mine.npz --hands 50000`
    """
    from wopr.training.run import Run
    from wopr.workers import Workers

    file = file.expanduser()
    if file.suffix.lower() != ".npz":
        raise WoprError("Name a file that ends in .npz, as in: wopr train mine.npz")
    if not file.parent.is_dir():
        raise WoprError(f"There is no folder {file.parent}. Make it, or name another.")
    if scheduler is not None:
        need_extra("cluster", "distributed")
    run = Run(file, hands, seed)
    if run.marks:
        print(f"Going on from {run.last.hands:,} hands.", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Workers(jobs, scheduler) as workers:
            for mark in run.rounds(workers):
                print(_progress(mark, hands), file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        complain(f"Stopped, with {run.last.hands:,} hands saved. The same command goes on.")
        raise typer.Exit(130) from None
    if as_json:
        files = {"weights": str(file), "plot": str(run.plot)}
        print_json(files | {"hands": run.last.hands, "cpu_seconds": round(run.last.seconds, 1)})
    else:
        print(f"Trained on {run.last.hands:,} hands in {run.last.seconds:,.0f} s of CPU time.")
        print(printable(f"The learning curve is in {run.plot}."))
        name = f'"master:{file}"' if " " in str(file) else f"master:{file}"
        print(printable(f"Try it: wopr arena {name} classic"))


def _progress(mark: Mark, hands: int) -> str:
    return (
        f"{min(1, mark.hands / hands):4.0%} {mark.hands:>11,} hands {mark.seconds:>7,.0f} s   "
        f"beats greedy players {mark.greedy:.0%}, scripted ones {mark.scripted:.0%}"
    )
