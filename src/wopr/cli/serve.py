from typing import Annotated

import typer

from wopr.cli.options import HostOption, PortOption, UrlOption


def command(
    port: PortOption = 8000,
    host: HostOption = "127.0.0.1",
    url: UrlOption = None,
    tabs: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="How many tabs may play at once.")
    ] = 100,
) -> None:
    """Play in a browser, and invite friends.

    Example: `wopr serve --port 8000`

    The address that it prints opens this machine's profiles and saved games.
    """
    import sys

    from wopr.cli import garbage
    from wopr.cli.output import complain
    from wopr.web.access import Access
    from wopr.web.limits import Limits
    from wopr.web.server import serve
    from wopr.web.site import Site

    access = Access(host, port, url)
    print(access.address, flush=True)
    notes = ["Open that address in a browser. Ctrl-C stops the server."]
    if access.is_everywhere and not access.public:
        notes.append(f"If a phone does not know that name, begin it with {access.link_origin}")
    if access.token:
        notes.append("Keep it to yourself: it opens all your profiles. Invite friends from there.")
    print(*notes, sep="\n", file=sys.stderr)
    garbage.serving()
    serve(Site(access, Limits(tabs=tabs), complain))
