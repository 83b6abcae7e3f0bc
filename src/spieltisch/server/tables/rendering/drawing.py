"""A table as one screen sees it now: the parts of the table page that change."""

import weakref
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.handicap.option import handicap_of
from spieltisch.core.i18n import Translator
from spieltisch.core.public_position import PublicPosition
from spieltisch.core.render_cache import cached
from spieltisch.core.scene import Scene, moves_json, seat_view
from spieltisch.core.seat_names import seat_names
from spieltisch.core.state import OVER, State
from spieltisch.server.tables.hints import FoundHints
from spieltisch.server.tables.notices import AGENT_FAILED, AGENT_MISSING, NOTICE_KINDS
from spieltisch.server.tables.rendering.ending import ending
from spieltisch.server.tables.rendering.entry_sheets import NAME_PICK, PICKS, entry_sheet, shown_seat
from spieltisch.server.tables.rendering.guide import Guide
from spieltisch.server.tables.rendering.hint_cards import hint_card
from spieltisch.server.tables.rendering.lesson import lesson_card
from spieltisch.server.tables.rendering.log import last_round, log_of
from spieltisch.server.tables.rendering.notices import describe_agent_event
from spieltisch.server.tables.rendering.passages import Story, story_of
from spieltisch.server.tables.rendering.sight import sight_of
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tables.table import Table

STAGE_MARK = Markup("<!--stage-->")

_public_positions: weakref.WeakKeyDictionary[Table, tuple[int, PublicPosition]] = weakref.WeakKeyDictionary()


class Screen(NamedTuple):
    """The seats that a browser plays, and the state of its page that affects the drawing."""

    seats: tuple[int, ...]
    present: int | None = None
    """The seat whose player has said "I am …" at a shared screen."""
    pick: str = ""
    whole_log: bool = False
    host: bool = False
    given_up: tuple[int, ...] = ()
    """The browser's seats that bots now play."""
    step: int = 0
    """The index of the lesson's step that the learner has read up to."""
    covered: bool = False
    """Whether the player who is present has covered their secrets."""
    followed: int = 0
    """The number of the hint that the player follows, counted from 1."""


def drawing(
    table: Table, scene: Scene, screen: Screen, _: Translator, hints: FoundHints | None = None
) -> dict[str, Any]:
    """Render what changes on the table page. `hints` are shown only to the seat that asked.

    The HTML is left in `parts`, so that a patch need not read those that are unchanged.
    """
    game, state = table.game, table.state
    if table.last_move:
        state = scene.before_final_scoring(state, table.last_move.text)
    elif (
        table.real
        and (last := table.real.entries.waiting_move)
        and table.request
        and table.request.kind == "end"
    ):
        state = scene.before_final_scoring(state, last)
    sight = sight_of(table, scene, screen.seats, screen.present, screen.covered)
    viewer, curtain = sight.viewer, sight.curtain
    names = _names(game, table.seats, _.language)
    seen = table.log(viewer)
    played = [event for event in seen if event.kind not in NOTICE_KINDS] if table.has_notices else seen
    sheet = entry_sheet(table, screen.seats, screen.pick, names, _)
    may_act = not table.due and not (sheet and sheet.prompt)
    view = seat_view(
        state,
        shown_seat(table, screen.seats) if table.real and viewer is None else viewer,
        names,
        events=last_round(played, len(names)),
        may_act=may_act,
        pick="" if screen.pick in PICKS else screen.pick,
        language=_.language,
        public=_public_position(table, state),
    )
    if sight.acts_covered or (table.real and may_act and state.actor in screen.seats):
        view = replace(view, acting=True)
    drawn = sheet.applied_to(scene.draw(view)) if sheet else scene.draw(view)
    # A hint may give away the secrets that it rests on.
    may_hint = table.hints and view.acting and view.seat is not None and table.active_lesson is None
    card = None
    if screen.seats and state.actor != OVER and not (sheet and sheet.prompt):
        card = lesson_card(table, view, drawn, screen.step) or (
            hint_card(table, view, drawn, hints, screen.followed) if hints else None
        )
    log = log_of(
        table_story(table, scene, table.moves, _),
        seen,
        viewer,
        state.actor,
        whole=screen.whole_log,
        covered=sight.covered,
        handicap=handicap_of(table.game),
        time_of=table.time_of,
    )
    actor = table.request.seat if table.request else state.actor if state.actor >= 0 else None
    over, my_turn = state.actor == OVER, table.may_move(screen.seats)
    undo = sight.undo_seat is not None
    frame = _.render(
        "drawing.html",
        drawn=drawn,
        stage_mark=STAGE_MARK,
        log=log,
        agent_news=_agent_news(table, seen, _) if table.has_notices and not over else [],
        names=names,
        scores=state.scores,
        mine=viewer if sight.covered is None else sight.covered,
        remote=[seat for seat, who in enumerate(table.seats) if not who.bot and seat not in screen.seats],
        watching=not screen.seats,
        actor=actor,
        my_turn=my_turn,
        over=over,
        curtain=curtain,
        sight=sight,
        undo=undo,
        undo_for=sight.undo_seat
        if len(screen.seats) > 1 and not table.real and my_turn and sight.undo_seat != actor
        else None,
        last_move_of=table.state.actor if table.last_move else None,
        holding=table.held and undo,
        version=table.version,
        deadline=None if table.held else table.deadline,
        time_up=names[table.turn.seat] if table.turn and table.turn.by_bot else None,
        card=card,
        game_name=game.name,
        may_hint=may_hint,
        hint_pick=NAME_PICK if table.hints and view.acting and view.seat is None and table.real else None,
        sheet=sheet,
        moves_json=moves_json,
    )
    before, after = str.split(frame, STAGE_MARK)
    title = game.box.title
    return {
        "version": table.version,
        "parts": [before, *(drawn.stage_parts or [drawn.stage]), after],
        "title": _("Your turn – %(game)s", game=title) if my_turn else title,
        "seated": bool(screen.seats),
        "seats": screen.seats,
        "actor": actor,
        "handed_over": (table.seats[screen.given_up[0]].departure or "handed")
        if screen.given_up and not screen.seats
        else None,
        "rematch": table.rematch,
        "deciding": view.acting,
        # It changes whenever the dialog of seats and links would.
        "seating": f"{len(seen) - len(played)} {screen.seats} {over}",
        "curtain": curtain is not None,
        "hold": table.holds(screen.seats),
        "coach": card and card.kind,
        "guide": Guide(point=sheet.marks).as_json()
        if sheet and sheet.marks
        else card and card.guide.as_json(),
        "viewer": viewer,
        "moved_at": table.moved_at,
        # A lesson tells these in its own words, and they would cover what it points at.
        "moments": [] if card and card.kind == "lesson" else list(log.moments.items()),
        "undone": _undo_news(table, names, _),
        "ending": ending(
            table, scene, screen.seats + screen.given_up, people_names(table, _.language), _, host=screen.host
        )
        if over
        else None,
    }


def _public_position(table: Table, shown: State) -> PublicPosition:
    version, public = _public_positions.get(table, (None, None))
    if public is None or version != table.version:
        public = PublicPosition(shown)
        _public_positions[table] = table.version, public
    return public


def table_story(table: Table, scene: Scene, moves: Sequence[str], _: Translator) -> Story:
    names = people_names(table, _.language)
    return story_of(table, scene, table.game, moves, names, _, entered=table.real is not None)


def people_names(table: Table, language: str) -> tuple[str, ...]:
    """The seats' names without the mark of a bot that has taken over. The log adds that where it applies."""
    seats = tuple(seat.as_it_began() for seat in table.seats) if table.has_notices else table.seats
    return _names(table.game, seats, language)


@cached
def _names(game: Game, seats: tuple[Seat, ...], language: str) -> tuple[str, ...]:
    return tuple(seat_names(game, seats, language))


def _undo_news(table: Table, names: Sequence[str], _: Translator) -> dict[str, Any] | None:
    """The latest undo. A page that has shown an earlier version tells of it."""
    if table.last_undo is None:
        return None
    version, seat = table.last_undo
    text = _("%(name)s takes a move back.", name=names[seat])
    return {"version": version, "text": text, "html": _.render("undone.html", text=text, seat=seat)}


def _agent_news(table: Table, seen: Sequence[Event], _: Translator) -> list[str]:
    """Recent failures and absences of custom agents. They stand in the prompt, as the log may be put away."""
    failed = {event.seat for event in last_round(seen, len(table.seats)) if event.kind == AGENT_FAILED}
    news = dict.fromkeys(failed, AGENT_FAILED) | dict.fromkeys(table.missing_agents, AGENT_MISSING)
    bots = {(bot, kind) for seat, kind in news.items() if (bot := table.seats[seat].bot)}
    return [describe_agent_event(kind, bot, _) for bot, kind in sorted(bots)]
