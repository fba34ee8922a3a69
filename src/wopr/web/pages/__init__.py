"""The pages. Each module has `routes`, whose paths begin at the visitor's root."""

from wopr.web.pages import entry, pad

PAGES = (entry.routes, pad.routes)
