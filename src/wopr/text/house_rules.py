"""Rules as people give them: a preset, a TOML file, and `option=value`."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from wopr.core.errors import RulesError, quoted
from wopr.core.notation import tidy
from wopr.core.rules import PRESETS, Rules, Value, option_named
from wopr.text.files import at_line, file_lines

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def chosen_rules(
    source: str | None,
    settings: Iterable[str] | None = None,
    to: int | None = None,
    default: Rules = PRESETS["wopr"],
) -> Rules:
    """`--rules`, then each `--set`, then `--to`."""
    rules = default if source is None else rules_named(source)
    for setting in settings or ():
        rules = with_setting(rules, setting)
    return rules if to is None else rules.replace(target=to)


def rules_named(source: str) -> Rules:
    is_path = re.search(r"[./\\]", source) or Path(source[:200]).is_file()
    if is_path and source.strip().lower() not in PRESETS:
        return read_rules_file(source)
    return Rules.preset(source)


def with_setting(rules: Rules, setting: str) -> Rules:
    name, equals, value = setting.partition("=")
    if not equals:
        raise RulesError(f"{quoted(setting)} needs a value, as in knock_limit=5.")
    return with_option(rules, name, value)


def with_option(rules: Rules, name: str, value: object) -> Rules:
    name = _word(name)
    option = option_named(name)
    read: object = value
    if isinstance(value, str):
        word: Value = _word(value)
        if option.is_switch:
            word = _SWITCHES.get(str(word), word)
        elif re.fullmatch(r"[0-9][0-9_]{0,17}", str(word)):
            word = int(str(word).replace("_", ""))
        read = word if option.allows(word) or isinstance(word, int) else value.strip()
    return rules.replace(**{name: read})


def read_rules_file(path: str) -> Rules:
    """Options as top-level keys. `preset` names the one to start from."""
    lines = [line for _, line in file_lines(path)]
    try:
        table = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise RulesError(f"{path} is not valid TOML: {error}.") from None
    rules = Rules()
    for key in sorted(table, key=lambda key: _word(key) != "preset"):
        number = next((n for n, line in enumerate(lines, 1) if key in line.partition("=")[0]), 1)
        with at_line(path, number):
            if _word(key) == "preset":
                rules = Rules.preset(table[key])
            else:
                rules = with_option(rules, key, table[key])
    return rules


def _word(text: str) -> str:
    return re.sub(r"(?<=\w)[\s-]+", "_", tidy(text).strip("\"'").lower())
