"""A game in progress among seats: actions in, snapshots and events out."""
