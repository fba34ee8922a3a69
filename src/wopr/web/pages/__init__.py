"""The pages. Each module has `routes`, whose paths begin at the visitor's root."""

from wopr.web.pages import entry, home, pad, settings

PAGES = (entry.routes, home.routes, settings.routes, pad.routes)
