"""Belief, evaluation, match equity and search: a `View` in, an analysis out."""
