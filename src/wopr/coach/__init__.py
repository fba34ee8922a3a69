"""Hints, reviews, drills and the tutorial. Advice is worked out from a `View` alone."""
