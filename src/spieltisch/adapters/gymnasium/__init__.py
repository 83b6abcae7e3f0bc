"""Any game as a Gymnasium environment: one learner against opponents, alone or in a batch, and self-play.

>>> from spieltisch.adapters.gymnasium import env, selfplay_env, vector_env
>>> table = env("havalandi", opponents=["easy", "random"])
>>> tables = vector_env("havalandi", 256, opponents=["easy"])
>>> tables = selfplay_env("havalandi", 256, players=3)
"""

from typing import Any

from spieltisch.adapters.arguments import NotReset, loaded
from spieltisch.adapters.gymnasium.games import Games
from spieltisch.adapters.gymnasium.opponents import seated
from spieltisch.adapters.gymnasium.single import Environment
from spieltisch.adapters.gymnasium.vector import VectorEnvironment
from spieltisch.adapters.observations import observe, split
from spieltisch.core.game import Game

__all__ = [
    "Environment",
    "NotReset",
    "VectorEnvironment",
    "env",
    "observe",
    "selfplay_env",
    "split",
    "vector_env",
]


def env(
    game: str | Game,
    opponents: Any = "random",
    *,
    seat: int | None = None,
    reward: str = "win",
    illegal: str = "forfeit",
    render_mode: str | None = None,
    **options: Any,
) -> Environment:
    """One learner against opponents, in a game or in a game's name with the keywords of `spieltisch.load`.

    An opponent is a bot's name, a bot, an object with `choose(state)`, or that function. Give one for all
    other seats, or a list of them in turn order after the learner. Without a `seat`, each game draws one.
    `reward` is "win" or "score", and `illegal` is "forfeit" or "raise".
    """
    game, others = seated(game, opponents, options)
    return Environment(Games(game, 1, others, seat, reward, illegal), render_mode)


def vector_env(
    game: str | Game,
    num_envs: int,
    opponents: Any = "random",
    *,
    seat: int | None = None,
    reward: str = "win",
    illegal: str = "forfeit",
    autoreset_mode: Any = "SameStep",
    copy: bool = False,
    **options: Any,
) -> VectorEnvironment:
    """`num_envs` games like those of `env`, which one call steps together.

    The next step overwrites the observations and masks that it returns, unless `copy` is set.
    """
    game, others = seated(game, opponents, options)
    return VectorEnvironment(Games(game, num_envs, others, seat, reward, illegal), autoreset_mode, copy)


def selfplay_env(
    game: str | Game,
    num_envs: int,
    *,
    reward: str = "win",
    illegal: str = "forfeit",
    autoreset_mode: Any = "SameStep",
    copy: bool = False,
    **options: Any,
) -> VectorEnvironment:
    """Like `vector_env`, but the caller moves for every seat. Each row shows the seat that moves next."""
    games = Games(loaded(game, options), num_envs, None, None, reward, illegal)
    return VectorEnvironment(games, autoreset_mode, copy)
