"""A position as one viewer sees it, in print and in a notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spieltisch.core.errors import BadOption, quoted, strip_controls
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.seat_names import NameStyle, Person, seat_names

if TYPE_CHECKING:
    from spieltisch.core.state import State


class PositionDisplay:
    """The result of `state.show`. Its text form is always English, because it uses the words of the moves."""

    def __init__(self, state: State, seat: int | None, language: object, names: object) -> None:
        self._state = state
        self._seat = seat
        self._language = _check_language(language)
        self._names = _names(names, state.game.players)

    def __str__(self) -> str:
        state, game = self._state, self._state.game
        people = [Person(strip_controls(name)) for name in self._names]
        names = seat_names(game, people, style=NameStyle.PYTHON)
        if state.actor >= 0:
            status = f"{names[state.actor]} to move"
        elif state.winners:
            status = "won by " + " and ".join(names[seat] for seat in state.winners)
        else:
            status = "chance to move"
        viewer = "" if self._seat is None else f", as {names[self._seat]} sees it"
        lines = game.box.printed(game, state.view(self._seat), names)
        return "\n".join(line.rstrip() for line in [f"{game.box.title}: {status}{viewer}", *lines])

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from spieltisch.core.display import notebook  # Only a drawing needs the template library.

        scene = self._state.game.box.scene()
        if scene is None:
            return notebook.preformatted(str(self))
        return notebook.picture(scene, self._state, self._seat, self._names, self._language, str(self))


def _check_language(language: object) -> str:
    code = language.strip().lower() if isinstance(language, str) else ""
    if code not in LANGUAGES:
        raise BadOption(f"There is no language {quoted(language)}. Use {' or '.join(map(repr, LANGUAGES))}.")
    return code


def _names(names: object, players: int) -> list[str]:
    if names is None:
        return []
    if not (
        isinstance(names, (list, tuple))
        and len(names) == players
        and all(isinstance(name, str) for name in names)
    ):
        raise BadOption(f"`names` is a list of {players} names, one for each player, not {quoted(names)}.")
    return list(names)
