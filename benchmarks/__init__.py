"""Measurements. Each module has a `main`; docs/benchmarks.md holds the figures."""
