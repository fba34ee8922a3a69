"""Telling who a browser is, by its address and its cookies."""

from contextlib import suppress
from urllib.parse import quote, unquote

from aiohttp import web

from wopr.core.errors import WoprError
from wopr.store.store import Store
from wopr.web.keys import hashed, new_secret
from wopr.web.limits import BusyError
from wopr.web.site import GUEST_ROOT, Visitor, site_of

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


async def host_visitor(request: web.Request) -> Visitor:
    """The profile that this browser chose, or else the last one used."""
    site, chosen = site_of(request), unquote(_cookie(request, "profile"))

    def find(store: Store) -> str:
        with suppress(WoprError):
            return store.known_profile(chosen) if chosen else store.profile(None)
        return store.profile(None)

    name = await site.stored(find)
    return Visitor(name, name, True, site.access.root)


async def guest_visitor(request: web.Request) -> Visitor | None:
    secret = hashed(_cookie(request, "guest"))
    guest = await site_of(request).stored(lambda store: store.guests.find(secret))
    return Visitor(guest.profile, guest.name, False, GUEST_ROOT) if guest else None


async def new_guest(request: web.Request, response: web.Response, name: str) -> Visitor:
    site, secret = site_of(request), new_secret()

    def add(store: Store) -> Visitor:
        if store.guests.count() >= site.limits.guests:
            raise BusyError("This server has all the guests that it can keep.")
        guest = store.guests.add(hashed(secret), name)
        return Visitor(guest.profile, guest.name, False, GUEST_ROOT)

    visitor = await site.stored(add)
    _set_cookie(request, response, "guest", secret)
    return visitor


def remember_profile(request: web.Request, response: web.Response, name: str) -> None:
    _set_cookie(request, response, "profile", quote(name))


def _cookie(request: web.Request, kind: str) -> str:
    return request.cookies.get(_cookie_name(request, kind), "")


def _cookie_name(request: web.Request, kind: str) -> str:
    """A browser gives one machine's cookies to all of its ports."""
    access = site_of(request).access
    return f"wopr-{kind}" if access.public else f"wopr-{kind}-{access.port}"


def _set_cookie(request: web.Request, response: web.Response, kind: str, value: str) -> None:
    public = site_of(request).access.public
    response.set_cookie(
        _cookie_name(request, kind),
        value,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",  # with Strict, a link from a chat would arrive as a stranger
        secure=public is not None and public.scheme == "https",
    )
