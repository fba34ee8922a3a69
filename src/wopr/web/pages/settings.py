"""A visitor's own choices: the look, the profile and the house rules."""

from aiohttp import web

from wopr.core.errors import RulesError
from wopr.core.rules import PRESETS, Rules
from wopr.store.store import Store
from wopr.web.pages.home import RULES_SETTING
from wopr.web.pages.rule_words import preset_title, rules_in_words, rules_title
from wopr.web.pages.rules_form import Field, rules_form, rules_from
from wopr.web.site import redirect, render, site_of, visitor_of

routes = web.RouteTableDef()


@routes.get("/settings")
async def settings(request: web.Request) -> web.Response:
    is_host = visitor_of(request).is_host
    profiles = await site_of(request).stored(Store.profiles) if is_host else {}
    return render(request, "settings.html", profiles=profiles)


@routes.get("/rules")
async def house_rules(request: web.Request) -> web.Response:
    profile, preset = visitor_of(request).profile, request.query.get("preset")
    own = await site_of(request).stored(lambda store: store.house_rules(profile))
    rules = Rules.preset(preset) if preset else own or Rules()
    return _form_page(request, rules_form(rules), preset=rules.name, has_own=own is not None)


@routes.post("/rules")
async def keep_house_rules(request: web.Request) -> web.Response:
    posted = await request.post()
    try:
        rules = rules_from(posted)
    except RulesError as error:
        return _form_page(request, rules_form(Rules(), posted), fault=str(error))
    return await _keep(request, rules)


@routes.post("/rules/forget")
async def forget_house_rules(request: web.Request) -> web.Response:
    return await _keep(request, None)


@routes.get("/rules/explained")
async def explained(request: web.Request) -> web.Response:
    query = request.query
    rules = Rules.parse(query.get("rules", "wopr"))
    return render(
        request,
        "rules_explained.html",
        heading=f"The rules: {rules_title(rules)}",
        paragraphs=rules_in_words(rules, 3 if query.get("players") == "3" else 2),
        table=query.get("table"),
    )


async def _keep(request: web.Request, rules: Rules | None) -> web.Response:
    profile = visitor_of(request).profile

    def keep(store: Store) -> None:
        store.set_house_rules(profile, rules)
        store.set_setting(profile, RULES_SETTING, None)

    await site_of(request).stored(keep)
    return redirect(request, "")


def _form_page(
    request: web.Request,
    form: dict[str, list[Field]],
    *,
    preset: str | None = None,
    has_own: bool = False,
    fault: str = "",
) -> web.Response:
    presets = {name: preset_title(name) for name in PRESETS}
    values = {"form": form, "presets": presets, "preset": preset, "has_own": has_own}
    return render(request, "rules.html", 400 if fault else 200, fault=fault, **values)
