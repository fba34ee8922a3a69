"""The process that `wopr serve` starts for each tab."""

import json
import sys
from contextlib import suppress
from functools import partial

from wopr.cli.launch import launch
from wopr.console.lobby import Lobby, Logon
from wopr.console.opening import resumed_table
from wopr.console.scene import Scene
from wopr.console.session import Session
from wopr.core.errors import WoprError


def _first_scene(profile: str, game: str, session: Session) -> Scene:
    """Where this browser left off, as far as that place is still there."""
    try:
        session.log_on(session.store.known_profile(profile))
    except WoprError:
        return Logon(session)
    if game:
        with suppress(WoprError):
            table = resumed_table(session, game)
            session.open(Lobby(session))  # to come back to
            session.output.clear()
            return table
    return Lobby(session, greet=True)


if __name__ == "__main__":
    launch(partial(_first_scene, *json.loads(sys.argv[1])), False, None, in_browser=True)
