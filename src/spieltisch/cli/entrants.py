"""The bots that the command line names: a level or `package.module:factory`, and then `:KEY=VALUE`s."""

import json
import re
from typing import Any

from spieltisch.bots.levels import LEVELS, TIME_SHARES
from spieltisch.bots.weights import Weights
from spieltisch.core.errors import BadOption, did_you_mean, quoted
from spieltisch.lab.agents import Factory, factory_named, is_import_path
from spieltisch.lab.arena import Level

BUDGETS = ("seconds", "iterations")
LEVEL_SETTINGS = (*BUDGETS, "weights")
HOW_TO_SET = "Write each setting after a colon, as in hard:iterations=100:weights=FILE."
# Any other colon belongs to an import path or to a value, such as C:\models.
BEFORE_A_SETTING = re.compile(r":(?=\s*[\w-]+\s*=)")


def player_factory(name: str, seconds: float | None = None, iterations: int | None = None) -> Level | Factory:
    """The built-in level, or the user's own agent, that a name on the command line stands for.

    A budget among its settings replaces the one that is given here.
    """
    head, *written = (part.strip() for part in BEFORE_A_SETTING.split(name))
    if "=" in head:
        raise BadOption(f"{quoted(head)} names no bot. {HOW_TO_SET}")
    # The budget is checked as for any bot.
    Level("hard", seconds, iterations)
    settings = _parse_settings(head, written)
    # A name with a dot is meant as code too, and is told how to write that.
    if is_import_path(head) or "." in head:
        return _agent(head, settings, seconds, iterations)
    return _level(head.lower(), settings, seconds, iterations)


def _parse_settings(bot: str, written: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for setting in written:
        key, _, value = (part.strip() for part in setting.partition("="))
        if key in settings:
            raise BadOption(f"The setting {quoted(key)} of {bot} is given twice.")
        if not value:
            raise BadOption(f"The setting {quoted(key)} of {bot} has no value.")
        settings[key] = value
    return settings


def _parse_value(text: str) -> Any:
    """JSON, or else the text itself."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _own_budget(bot: str, settings: dict[str, str]) -> dict[str, Any]:
    budget = {key: _parse_value(settings[key]) for key in BUDGETS if key in settings}
    for key, value in budget.items():
        if value is None or isinstance(value, bool):
            raise BadOption(f"`{key}` of {bot} is a number, not {quoted(settings[key])}.")
    try:
        Level("hard", **budget)
    except BadOption as refusal:
        raise BadOption(f"The settings of {bot}: {refusal}") from None
    return budget


def _level(name: str, settings: dict[str, str], seconds: float | None, iterations: int | None) -> Level:
    Level(name)
    if settings and name not in TIME_SHARES:
        raise BadOption(f"The bot {name} does not search, so it has no settings.")
    for key in settings:
        if key not in LEVEL_SETTINGS:
            raise BadOption(
                f"The bot {name} has no setting {quoted(key)}. {did_you_mean(key, LEVEL_SETTINGS)}"
            )
    weights = Weights.read(settings["weights"]) if "weights" in settings else None
    if budget := _own_budget(name, settings):
        return Level(name, **budget, own_budget=True, weights=weights)
    return Level(name, seconds, iterations, weights=weights)


def _agent(path: str, settings: dict[str, str], seconds: float | None, iterations: int | None) -> Factory:
    if _own_budget(path, settings):
        seconds = iterations = None
    try:
        factory_named(path)
    except BadOption as refusal:
        if path.partition(":")[0].lower() in LEVELS:
            raise BadOption(f"{quoted(path)} has no setting KEY=VALUE. {HOW_TO_SET} {refusal}") from None
        raise
    return Factory(path, seconds, iterations, {key: _parse_value(text) for key, text in settings.items()})
