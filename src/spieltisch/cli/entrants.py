"""The bots that the command line names."""

from spieltisch.lab.agents import Factory, is_import_path
from spieltisch.lab.arena import Level


def player_factory(name: str, seconds: float | None = None, iterations: int | None = None) -> Level | Factory:
    """The built-in level, or the user's own agent, that a name on the command line stands for."""
    # A name with a dot is meant as code too, and is told how to write that.
    if not is_import_path(name) and "." not in name:
        return Level(name.strip().lower(), seconds, iterations)
    # The budget is checked as for any bot.
    Level("hard", seconds, iterations)
    return Factory(name.strip(), seconds, iterations)
