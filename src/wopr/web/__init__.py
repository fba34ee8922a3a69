"""The full screen in a browser: `server` gives each `tab` a process, and `door` says who enters."""
