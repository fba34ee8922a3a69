"""Words for pages, in place of the names that commands use."""

from wopr.core.rules import Rules, as_rules, nearest_preset


def rules_name(rules: Rules | str) -> str:
    preset, changed = nearest_preset(as_rules(rules))
    name = "WOPR" if preset == "wopr" else preset.capitalize()
    if changed.keys() - {"target"}:
        return "House rules"
    return f"{name} rules to {changed['target']}" if changed else f"{name} rules"
