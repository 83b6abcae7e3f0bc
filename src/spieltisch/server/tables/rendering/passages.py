"""Splits the events that a viewer has seen into passages, and has the scene's narrator tell each once."""

import random
import weakref
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from spieltisch.core.events import NOBODY, PUBLIC, Event
from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Scene
from spieltisch.core.seat_names import with_bot_mark
from spieltisch.core.state import CHANCE, State
from spieltisch.core.story import Line, Narrator
from spieltisch.server.tables.notices import NOTICE_KINDS, bots_after


@dataclass
class Passage:
    """The events of one turn, or of a part of the game such as its set-up."""

    events: list[Event] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    """One for each event. A public event's is the same for all viewers, and none reveals hidden events."""
    notices: list[tuple[int, Event]] = field(default_factory=list)
    """What the host and the server did meanwhile, each with its number."""
    bots: list[frozenset[int]] = field(default_factory=list)
    """For each event: the people's seats that bots were playing."""
    start: tuple[int, int, int, int, frozenset[int]] = (0, 0, 0, 0, frozenset())
    """What came before it: all events, public ones, secret ones since the last public one, and notices.
    Then the people's seats that bots were playing."""
    told: "ToldPassage | None" = field(default=None, compare=False)
    """How the story has told it to its viewer."""


@dataclass(frozen=True)
class ToldEvent:
    key: str
    event: Event
    line: Line


@dataclass(frozen=True)
class ToldPassage:
    events: tuple[Event, ...]
    mover: int | None
    lines: tuple[ToldEvent, ...]
    html: Markup
    """Its item in the log. It is empty if there are no lines."""
    moments: dict[str, Markup]
    """By the key of their line."""
    bots: tuple[frozenset[int], ...] = ()


class Story:
    """One game in one language. It keeps what it has told, so a drawing pays only for the newest passage."""

    def __init__(
        self,
        narrator: Narrator,
        names: Sequence[str],
        translator: Translator,
        narrator_for: Callable[[Sequence[str]], Narrator] | None = None,
    ) -> None:
        """`narrator_for` makes one with other names, for the moves that a bot has made for a person."""
        self._narrator_for = narrator_for
        self._narrators = {frozenset[int](): narrator}
        self.narrator, self.names, self.translator = narrator, tuple(names), translator
        self.opening: tuple[str, ...] = ()
        """The moves up to the position from which the narrator was made."""
        self._told: dict[str, dict[int | None, ToldPassage]] = {}
        self._split: dict[int | None, tuple[list[Event], list[Passage]]] = {}

    def passages(self, seen: Sequence[Event], viewer: int | None = None) -> list[Passage]:
        """If `seen` continues the events last given for `viewer`, their finished passages are kept."""
        events = list(seen)
        before, split = self._split.get(viewer, ([], [Passage()]))
        if events and events == before:
            return split
        if events[: len(before)] != before:
            split = [Passage()]
        passages = [*split[:-1], Passage(start=split[-1].start)]
        first, public, secret, notices, bots = split[-1].start
        for index, event in enumerate(events[first:], first):
            if event.kind in NOTICE_KINDS:
                notices, bots = notices + 1, bots_after(event, bots)
                passages[-1].notices.append((notices, event))
                continue
            if passages[-1].events and self.narrator.opens_passage(event, passages[-1].events):
                passages.append(Passage(start=(index, public, secret, notices, bots)))
            public, secret = (public + 1, 0) if event.audience == PUBLIC else (public, secret + 1)
            passages[-1].events.append(event)
            passages[-1].bots.append(bots)
            passages[-1].keys.append(f"{public}-{secret}" if secret else str(public))
        self._split[viewer] = events, passages
        return passages

    def told(self, passage: Passage, viewer: int | None) -> ToldPassage:
        if passage.told:
            return passage.told
        events, bots = tuple(passage.events), tuple(passage.bots)
        if not events:
            return ToldPassage((), None, (), Markup(), {})
        by_viewer = self._told.setdefault(passage.keys[0], {})
        # Viewers who have seen the same events read the same words.
        told = next(
            (each for each in tuple(by_viewer.values()) if (each.events, each.bots) == (events, bots)), None
        )
        by_viewer[viewer] = passage.told = told = told or self._tell(events, passage.keys, bots)
        return told

    def _narrator_with(self, bots: frozenset[int]) -> Narrator:
        if bots not in self._narrators and self._narrator_for:
            language = self.translator.language
            names = [
                with_bot_mark(name, language) if at in bots else name for at, name in enumerate(self.names)
            ]
            self._narrators[bots] = self._narrator_for(names)
        return self._narrators.get(bots, self.narrator)

    def _tell(
        self, events: tuple[Event, ...], keys: Sequence[str], bots: tuple[frozenset[int], ...]
    ) -> ToldPassage:
        # The summary names a bot only if that has made the whole turn, whose first event only opens it.
        narrator, _ = self._narrator_with(bots[min(1, len(bots) - 1)] & bots[-1]), self.translator
        lines = tuple(
            ToldEvent(key, event, line)
            for at, (key, event) in enumerate(zip(keys, events, strict=True))
            if (line := self._narrator_with(bots[at]).line(event, events[:at])).text
        )
        mover = narrator.mover(events)
        if not lines:
            return ToldPassage(events, mover, (), Markup(), {}, bots)
        points = Counter[int]()
        for event in events:
            points[event.seat] += event.points
        html = _.render(
            "passage.html",
            key=keys[0],
            mover=mover,
            summary=narrator.summary(events) or lines[0].line.text,
            points={seat: total for seat, total in sorted(points.items()) if total and seat != NOBODY},
            lines=lines,
            names=self.names,
        )
        moments = {
            told.key: _.render("moment.html", moment=moment)
            for told in lines
            if (moment := narrator.moment(told.event, events))
        }
        return ToldPassage(events, mover, lines, html, moments, bots)


_stories: weakref.WeakKeyDictionary[object, dict[str, Story]] = weakref.WeakKeyDictionary()


def story_of(
    owner: object,
    scene: Scene,
    game: Game,
    moves: Sequence[str],
    names: Sequence[str],
    _: Translator,
    entered: bool = False,
) -> Story:
    """The story of a table or a replay, which is kept for as long as that `owner` lives.

    Where people have `entered` the set-up, an undo can change it.
    """
    stories = _stories.setdefault(owner, {})
    story = stories.get(_.language)
    if story is not None and entered and tuple(moves[: len(story.opening)]) != story.opening:
        story = None
    if story is None or story.names != tuple(names):
        opening, made = _opening(game, moves)
        public = opening.resample(None, random.Random(0))

        def narrator_for(called: Sequence[str]) -> Narrator:
            return scene.narrator(public, called, _.language)

        story = Story(narrator_for(names), names, _, narrator_for)
        story.opening = tuple(moves[:made])
        if opening.actor != CHANCE:
            stories[_.language] = story
    return story


def _opening(game: Game, moves: Sequence[str]) -> tuple[State, int]:
    """The position at the first decision, and the number of moves up to it."""
    state, made = game.start(), 0
    while made < len(moves) and state.actor == CHANCE:
        state.play(moves[made])
        made += 1
    return state, made
