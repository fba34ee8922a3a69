from typing import Annotated

import typer


def command(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = 8000,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="0.0.0.0 lets in other machines, with an access token."
        ),
    ] = "127.0.0.1",
    tabs: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many tabs may play at once.")
    ] = 8,
) -> None:
    """Play in a browser.

    Example: `wopr serve --port 8000`

    Visitors share this machine's profiles and saved games.
    """
    import sys

    from wopr.cli.output import need_extra

    need_extra("web", "textual_serve")

    from wopr.web.access import Door
    from wopr.web.server import Server

    door = Door(host, port)
    print(door.address, flush=True)
    notes = ["Open that address in a browser. Ctrl-C stops the server."]
    if door.is_everywhere:
        notes.append("Any address of this machine will do in place of its name.")
    if door.token:
        notes.append("Whoever has the whole address can play, as any of your profiles.")
    print(*notes, sep="\n", file=sys.stderr)
    # -P: a module in the current folder must not stand in for one of ours.
    Server(door, [sys.executable, "-P", "-m", "wopr.cli.visitor"], tabs).run()
