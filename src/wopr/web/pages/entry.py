"""The ways to a table: an invitation, a watcher's link, and a visitor's own."""

import io
from typing import Any

import segno
from aiohttp import web

from wopr.core.errors import WoprError
from wopr.core.rules import Rules
from wopr.text.names import clean_name
from wopr.web import seating
from wopr.web.keys import table_of
from wopr.web.pages.rule_words import rules_in_words, rules_title
from wopr.web.site import GUEST_ROOT, redirect, render, site_of, visitor_of
from wopr.web.visitors import guest_visitor, new_guest, remember_profile

open_routes = web.RouteTableDef()
routes = web.RouteTableDef()
_LONGEST_LINK = 400


@open_routes.get("/join/{key}")
async def invitation(request: web.Request) -> web.Response:
    """Looking takes no seat, since chat programs look at every link."""
    key, guest = request.match_info["key"], await guest_visitor(request)
    async with site_of(request).tables.using(table_of(key)) as table:
        player = seating.seat_for_key(table.stored, key)
        if player is None:
            raise web.HTTPSeeOther(f"/watch/{key}")
        if guest and seating.seats_of(table.stored, guest.holder):
            raise web.HTTPSeeOther(f"{GUEST_ROOT}table/{table.stored.id}")
        seating.check_open(table.stored, player)
        state, rules = table.state(), Rules.parse(table.stored.rules)
        words: dict[str, Any] = {
            "rules_title": rules_title(rules),
            "rules": rules_in_words(rules, len(state.seats)),
        }
        return render(request, "join.html", table=state, name=guest.name if guest else "", **words)


@open_routes.post("/join/{key}")
async def accept(request: web.Request) -> web.Response:
    key, guest = request.match_info["key"], await guest_visitor(request)
    typed = str((await request.post()).get("name", "")).strip()
    name = clean_name(typed or (guest.name if guest else "Guest"))
    async with site_of(request).tables.using(table_of(key)) as table:
        player = seating.seat_for_key(table.stored, key)
        if player is None:
            raise web.HTTPSeeOther(f"/watch/{key}")
        location = f"{GUEST_ROOT}table/{table.stored.id}"
        response = web.Response(status=303, headers={"Location": location})
        if guest is None:
            seating.check_open(table.stored, player)
            guest = await new_guest(request, response, name)
        await table.claim(key, guest.holder, name)
        return response


@open_routes.get("/watch/{key}")
async def watch(request: web.Request) -> web.Response:
    key = request.match_info["key"]
    async with site_of(request).tables.using(table_of(key)) as table:
        if seating.seat_for_key(table.stored, key) is not None:
            raise web.HTTPSeeOther(f"/join/{key}")
    return render(request, "table.html", table_id=None, watch_key=key, socket="/socket")


@routes.get("/table/{id}")
async def own_table(request: web.Request) -> web.Response:
    visitor, table_id = visitor_of(request), request.match_info["id"]
    async with site_of(request).tables.seated(table_id, visitor.holder):
        socket = f"{visitor.root}tab-socket"
        return render(request, "table.html", table_id=table_id, watch_key=None, socket=socket)


@routes.post("/table/{id}/cancel")
async def cancel_table(request: web.Request) -> web.Response:
    async with site_of(request).tables.using(request.match_info["id"]) as table:
        await table.cancel(visitor_of(request).holder)
    return redirect(request, "")


@routes.get("/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    link, drawn = request.query.get("url", ""), io.BytesIO()
    if not link.startswith(site_of(request).access.link_origin + "/") or len(link) > _LONGEST_LINK:
        raise WoprError("That is not a link to this server.")
    segno.make_qr(link).save(drawn, kind="svg", light="white", omitsize=True)
    return web.Response(body=drawn.getvalue(), content_type="image/svg+xml")


@routes.post("/profile")
async def change_name(request: web.Request) -> web.Response:
    """The host changes profile; a guest has one, and renames it."""
    site, visitor = site_of(request), visitor_of(request)
    name, response = clean_name(str((await request.post()).get("name", ""))), redirect(request, "")
    if visitor.is_host:
        remember_profile(request, response, await site.stored(lambda store: store.profile(name)))
    else:
        await site.stored(lambda store: store.guests.rename(visitor.profile, name))
    return response
