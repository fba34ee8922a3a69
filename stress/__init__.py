"""Long checks that are run by hand: see docs/contributing.md."""
