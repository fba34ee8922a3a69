"""The full screen. `desk` holds its state, `frame` draws it, and `app` hands both to Textual."""
