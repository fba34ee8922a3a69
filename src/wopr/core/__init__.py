"""The rules of gin rummy: no I/O, no clock, and no chance but what a seed fixes."""
