"""`wopr export`."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from wopr.cli.options import ProfileOption
from wopr.cli.saved import opened_store, remark, with_progress
from wopr.core.errors import WoprError
from wopr.text.grammar import counted


def command(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="Games from `wopr games`; by default, the last."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every game of the profile.")] = False,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write to a file, not the screen."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    profile: ProfileOption = None,
) -> None:
    """Write games as text records: their finished hands only.

    Example: `wopr export --all -o games.txt`
    """
    from wopr.record.files import write_record

    if every and ids:
        raise WoprError("Name some games or give --all, not both.")
    with opened_store() as store:
        name = store.known_profile(profile)
        wanted: list[str | None] = [*dict.fromkeys(ids)] if ids else [None]
        records = store.records(name) if every else (store.find(name, game) for game in wanted)
        texts = [write_record(record) for record in with_progress(records)]
        if not texts:
            raise WoprError(f"{name} has no finished hands to export. Play with `wopr gin`.")
        # Always UTF-8: a console's own encoding could lose letters of a name.
        content = "".join(texts).encode()
        if output in (None, "-"):
            sys.stdout.buffer.write(content)
        else:
            _write(Path(os.path.expanduser(output or "")), content, force)
            remark(f"Wrote {counted(len(texts), 'game')} to {output}.")


def _write(path: Path, content: bytes, force: bool) -> None:
    """A file is replaced whole or not at all, so that a full disk cannot ruin an older export."""
    if path.is_file() and path.stat().st_size and not force:
        raise WoprError(f"{path} exists already. Choose another name, or add --force.")
    is_plain = path.is_file() or not path.exists()
    target = path.resolve() if is_plain else path
    draft = Path(f"{target}.{os.getpid()}.part") if is_plain else path
    try:
        draft.write_bytes(content)
        if is_plain and target.exists():
            shutil.copymode(target, draft)
        if is_plain:
            draft.replace(target)
    except OSError as error:
        if is_plain and draft.exists():
            draft.unlink()
        raise WoprError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
