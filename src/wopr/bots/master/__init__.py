"""The player that `wopr train` taught, at two levels. See docs/master.md."""

from wopr.bots.master.player import Expert, Master

__all__ = ["Expert", "Master"]
