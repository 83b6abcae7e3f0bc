"""Quests (M3, M16, C9). One drawn face down is a secret until it is played or the game ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.rng import Rng
from spieltisch.core.util.vecs import plus, replaced, without
from spieltisch.games.pirates.pack.codes import IN_DECK, IN_MARKET, NONE, SET_ASIDE, Per, Source, Verb, When
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import count, gain, pay_rewards
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.step_fields import may_refresh
from spieltisch.games.pirates.rules.steps import Rule, Step, quest_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

# In `state.quest_draws`, a face-down quest has the number of its draw, from 1. Any other has one of these.
KNOWN: Final = 0
PLAYED: Final = -1


def is_face_down(draw: i64) -> bool:
    """Whether an entry of `state.quest_draws` is that of a quest which only its holder knows."""
    return draw not in (KNOWN, PLAYED)


def quest_progress(state: PiratesState, pirate: Pirate, quest: i64) -> i64:
    """How many the pirate has of the scarcest thing that the quest counts."""
    counts = state.content.quests[quest].counts
    least = count(state, pirate, counts[0])
    for at in range(1, len(counts)):
        least = min(least, count(state, pirate, counts[at]))
    return least


def quest_points(state: PiratesState, pirate: Pirate, quest: i64, always_lower: bool) -> i64:
    """What the quest scores for this pirate now.

    With `always_lower`, the upper goal earns the lower points.
    """
    goals, have = state.content.quests[quest], quest_progress(state, pirate, quest)
    if have < goals.upper_need:
        return 0
    return goals.lower_points if always_lower or have >= goals.lower_need else goals.upper_points


def offer_quests(state: PiratesState, choices: Choices, move: i64, holder: i64) -> None:
    """Offer a move for each quest that is with this holder: a seat, or a place such as `IN_DECK`."""
    choices.add_matching(state.quest_holders, holder, state.content.moves.first[move])


def move_quest(state: PiratesState, quest: i64, holder: i64, draw: i64) -> None:
    """Set a quest's entries in `state.quest_holders` and `state.quest_draws`."""
    state.quest_holders = replaced(state.quest_holders, quest, holder)
    state.quest_draws = replaced(state.quest_draws, quest, draw)


def take_from_market(state: PiratesState, quest: i64) -> None:
    """The pirate takes an open quest, and the market is refilled."""
    state.quest_market = without(state.quest_market, quest)
    move_quest(state, quest, state.me.seat, KNOWN)
    state.me.tally[Per.QUEST] += 1
    if state.telling():
        state.report("quest", {"quest": state.content.quests[quest].key})
    state.push(Step.FILL_QUESTS)


@final
class GainQuest(Rule):
    """The player takes an open quest or the top one of the deck.

    A power allows replacing the market first.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for quest in state.quest_market:
            state.offer(choices, Move.QUEST, quest)
        if IN_DECK in state.quest_holders:
            state.offer(choices, Move.BLIND_QUEST, 0)
            if may_refresh(step):
                state.offer(choices, Move.REFRESH, 0)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.REFRESH:
            self.refresh(state)
            return
        if move == Move.QUEST:
            take_from_market(state, which)
        else:
            state.push(Step.DRAW_QUEST)
        pay_rewards(state, When.QUEST)

    def refresh(self, state: PiratesState) -> None:
        """Replace the market.

        The old quests return to the deck only once the new ones lie open. If the deck ran short, they fill
        the rest.
        """
        for quest in state.quest_market:
            move_quest(state, quest, SET_ASIDE, KNOWN)
        state.quest_market = vec[i64]()
        if state.telling():
            state.report("refresh", {})
        state.push(quest_step(may_refresh=False))
        state.push(Step.FILL_QUESTS)
        state.push(Step.RETURN_QUESTS)
        state.push(Step.FILL_QUESTS)


@final
class ReturnQuests(Rule):
    """The quests that were set aside return to the deck."""

    def run(self, state: PiratesState, step: i64) -> None:
        for quest in range(len(state.quest_holders)):
            if state.quest_holders[quest] == SET_ASIDE:
                move_quest(state, quest, IN_DECK, KNOWN)
                state.quests_returned = replaced(state.quests_returned, quest, state.draws)


@final
class FillQuests(Rule):
    """Chance draws quests until the market is full or the deck is empty."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if len(state.quest_market) < state.content.numbers.quest_market:
            offer_quests(state, choices, Move.DRAW, IN_DECK)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        move_quest(state, which, IN_MARKET, KNOWN)
        state.quest_market = plus(state.quest_market, which)
        state.push(step)


@final
class DrawQuest(Rule):
    """Chance draws a quest for the pirate, face down."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_quests(state, choices, Move.DRAW, IN_DECK)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.draws += 1
        move_quest(state, which, state.me.seat, state.draws)
        state.me.tally[Per.QUEST] += 1
        if state.telling():
            state.report("blind-quest", {})
            state.report_privately("quest-drawn", {"quest": state.content.quests[which].key})


@final
class KeepQuest(Rule):
    """At set-up, the player keeps one of the drawn quests and returns the others."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        offer_quests(state, choices, Move.KEEP, state.me.seat)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        # The kept quest counts as the seat's first draw, so that nobody learns which of them it was.
        first = state.quest_draws[which]
        for quest in range(len(state.quest_holders)):
            if state.quest_holders[quest] == state.me.seat and quest != which:
                first = min(first, state.quest_draws[quest])
                move_quest(state, quest, IN_DECK, KNOWN)
                state.me.returned = quest
                state.me.tally[Per.QUEST] -= 1
        move_quest(state, which, state.me.seat, first)
        if state.telling():
            state.report("keep-quest", {})
            state.report_privately("quest-kept", {"quest": state.content.quests[which].key})


@final
class PlayQuest(Rule):
    """The player may play a fulfilled quest now, for its points and as many doubloons.

    Anyone with a quest in hand is asked, because whether one is fulfilled is a secret.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        in_hand = False
        for quest in range(len(state.quest_holders)):
            if state.quest_holders[quest] == state.me.seat and state.quest_draws[quest] != PLAYED:
                in_hand = True
                if quest_points(state, state.me, quest, False):
                    state.offer(choices, Move.PLAY, quest)
        if in_hand:
            state.offer(choices, Move.SKIP, 0)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        points = quest_points(state, state.me, which, False)
        move_quest(state, which, state.me.seat, PLAYED)
        if state.telling():
            state.reveal(state.me, "play-quest", {"quest": state.content.quests[which].key})
        gain(state, Verb.POINTS, points, Source.QUEST)
        gain(state, Verb.DOUBLOONS, points, Source.QUEST)


def redeal_quests(state: PiratesState, seat: i64, rng: Rng) -> None:
    """Draw the others' face-down quests again, oldest first, each from those that could have been drawn."""
    holders, draws = state.quest_holders[:], state.quest_draws[:]
    drawer = vec[i64]([NONE] * (state.draws + 1))
    for quest in range(len(holders)):
        if is_face_down(draws[quest]) and holders[quest] != seat:
            drawer[draws[quest]] = holders[quest]
            holders[quest], draws[quest] = IN_DECK, KNOWN
    returned = state.quests_returned[:]
    for pirate in state.pirates:
        if pirate.seat != seat:
            pirate.returned = NONE
        elif pirate.returned != NONE:
            returned[pirate.returned] = max(returned[pirate.returned], opening_draws(state))
    for draw in range(1, len(drawer)):
        if drawer[draw] != NONE:
            quest = random_quest(holders, returned, draw, rng)
            holders[quest], draws[quest] = drawer[draw], draw
    state.quest_holders, state.quest_draws = holders, draws


def opening_draws(state: PiratesState) -> i64:
    """How many quests are drawn face down at set-up."""
    content = state.content
    return content.players * content.numbers.quests_drawn + content.seats - content.players


def random_quest(holders: vec[i64], returned: vec[i64], draw: i64, rng: Rng) -> i64:
    """A random quest of the deck that could have come up in the draw with this number."""
    chosen: i64 = NONE
    possible: i64 = 0
    for quest in range(len(holders)):
        if holders[quest] != IN_DECK:
            continue
        if returned[quest] < draw:
            possible += 1
            if rng.below(possible) == 0:
                chosen = quest
        elif possible == 0:
            # Only a position made by hand can leave nothing better.
            chosen = quest
    return chosen
