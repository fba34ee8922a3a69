"""The server: access, tables, the socket and pages. `static/` is the browser's client."""
