"""Jordan, the solo opponent (M20 to M22, C12). He is part of the rules, and never the actor."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_bit, with_bit, without_bit
from spieltisch.core.util.vecs import plus
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    DIE_FACES,
    NONE,
    TARGET_NAMES,
    TREASURE_KINDS,
    JordanTarget,
    Kind,
    Per,
    Source,
    Verb,
    is_improvement,
)
from spieltisch.games.pirates.pack.content import CompiledEffect, Level
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.cards import take_card
from spieltisch.games.pirates.rules.exploring import report_move, rival_spaces, step_cost
from spieltisch.games.pirates.rules.forts import beat_fort, fort_at
from spieltisch.games.pirates.rules.gains import gain
from spieltisch.games.pirates.rules.jordan_picks import pick_figurehead, pick_residence
from spieltisch.games.pirates.rules.quests import take_from_market
from spieltisch.games.pirates.rules.sailing import (
    add_tiles_cube,
    is_farther,
    reachable_places,
    sail,
    steps_to,
)
from spieltisch.games.pirates.rules.step_fields import has_upgraded, jordan_card_of, target_of
from spieltisch.games.pirates.rules.steps import Rule, Step, jordan_acts_step, jordan_sails_step
from spieltisch.games.pirates.rules.treasure import add_cube, take_treasure

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def start_turn(state: PiratesState) -> None:
    """From the Gulf Jordan sails to Maracaibo. Elsewhere he goes for a fort if he may, or reveals a card."""
    chart = state.content.chart
    state.jordan_card = NONE
    fort = target_place(state, JordanTarget.FORT) if state.content.jordan_seeks_forts else NONE
    if state.me.ship == chart.gulf:
        sail_for(state, chart.maracaibo, JordanTarget.NOTHING)
    elif fort != NONE:
        sail_for(state, fort, JordanTarget.FORT)
    else:
        state.push(Step.JORDAN_CARD)


def level(state: PiratesState) -> Level:
    """Jordan's current level of strength."""
    return state.content.levels[state.jordan_level]


def target_place(state: PiratesState, target: i64) -> i64:
    """The best place within reach for a target, or NONE. For `NOTHING`, any place will do."""
    steps = steps_to(state)
    reachable = reachable_places(state, steps)
    best: i64 = NONE
    for place in range(len(steps)):
        if not has_bit(reachable, place) or not has_target(state, place, target):
            continue
        if best == NONE:
            best = place
        elif target == JordanTarget.FORT:
            best = place if is_better_fort(state, steps, place, best) else best
        elif is_farther(state, place, best):
            best = place
    return best


def has_target(state: PiratesState, place: i64, target: i64) -> bool:
    if target == JordanTarget.NOTHING:
        return True
    if target == JordanTarget.FORT:
        return place < state.content.chart.places and fort_at(state, place) != NONE
    return state.kind_at(place) != NONE and has_bit(state.card_at(place).targets, target)


def is_better_fort(state: PiratesState, steps: vec[i64], place: i64, other: i64) -> bool:
    """Jordan prefers the weaker fort, then the longer move, then the higher place, then the later column."""
    chart, forts = state.content.chart, state.content.forts
    strength, other_strength = forts[fort_at(state, place)].strength, forts[fort_at(state, other)].strength
    if strength != other_strength:
        return strength < other_strength
    if steps[place] != steps[other]:
        return steps[place] > steps[other]
    if chart.height[place] != chart.height[other]:
        return chart.height[place] < chart.height[other]
    return chart.column[place] > chart.column[other]


def sail_for(state: PiratesState, place: i64, target: i64) -> None:
    """Sail to a place, and act there for this target."""
    chart = state.content.chart
    if state.telling():
        state.report("jordan-target", {"target": TARGET_NAMES[target], "place": chart.names[place]})
    state.push(jordan_acts_step(target=target, upgraded=False))
    sail(state, place)


def resolve(state: PiratesState, effect: CompiledEffect, source: i64) -> None:
    """Carry out an effect of Jordan's card or ship, by his own rules."""
    verb = effect.verb
    if verb == Verb.ANY_ORDER:
        state.push_parts(effect, source)
    elif verb == Verb.POINTS:
        gain(state, verb, effect.amount, source)
    elif verb == Verb.RAID:
        state.push(Step.JORDAN_RAIDS)
    elif verb == Verb.EXPLORE:
        explore(state, effect.amount)
    elif verb == Verb.FIGUREHEAD:
        pick_figurehead(state)
    elif verb == Verb.RESIDENCE:
        pick_residence(state)
    elif verb == Verb.STRENGTH:
        state.jordan_level = min(state.jordan_level + effect.amount, len(state.content.levels) - 1)
        if state.telling():
            state.report("jordan-level", {"level": state.jordan_level + 1})
    elif verb in (Verb.UPGRADE, Verb.QUEST):
        for _ in range(effect.amount):
            state.push(
                Step.JORDAN_UPGRADES
                if verb == Verb.UPGRADE
                else jordan_acts_step(target=JordanTarget.QUEST, upgraded=True)
            )


def explore(state: PiratesState, steps: i64) -> None:
    """Move Jordan's explorer. He takes the longer branch, and gets points in place of the space's reward."""
    jordan, track, taken = state.me, state.track, rival_spaces(state)
    start = jordan.explorer
    steps += level(state).steps
    while steps and jordan.explorer != track.last:
        jordan.explorer = track.long_way[jordan.explorer]
        jordan.trail = with_bit(jordan.trail, jordan.explorer)
        steps -= step_cost(taken, jordan.explorer)
    report_move(state, "explore", start, jordan.explorer)
    gain(state, Verb.POINTS, level(state).explore_points, Source.EXPLORE)


@final
class RevealCard(Rule):
    """Chance reveals Jordan's next card.

    Which A cards the difficulty swapped for B cards is decided only as cards turn up, so his deck holds no
    secret. Each card is offered as often as its odds require.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        content = state.content
        cards = len(content.jordan_cards)
        easy_left, hard_left = content.jordans_deck - content.difficulty, content.difficulty
        easy_unseen, hard_unseen = content.jordans_deck, cards - content.jordans_deck
        for card in range(cards):
            if has_bit(state.jordan_seen, card):
                if content.jordan_cards[card].harder:
                    hard_left, hard_unseen = hard_left - 1, hard_unseen - 1
                else:
                    easy_left, easy_unseen = easy_left - 1, easy_unseen - 1
        for card in range(cards):
            ways: i64 = 1 if has_bit(state.jordan_pile, card) else 0
            if not has_bit(state.jordan_seen, card):
                harder = content.jordan_cards[card].harder
                ways = (
                    hard_left * max(easy_unseen, i64(1)) if harder else easy_left * max(hard_unseen, i64(1))
                )
            for _ in range(ways):
                state.offer(choices, Move.REVEAL, card)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        card = state.content.jordan_cards[which]
        state.jordan_card = which
        state.jordan_seen = with_bit(state.jordan_seen, which)
        state.jordan_pile = without_bit(state.jordan_pile, which)
        if state.telling():
            state.report("jordan-card", {"card": card.key})
        state.push(jordan_sails_step(card=which))
        state.resolve(card.bonus, Source.JORDAN)

    def run(self, state: PiratesState, step: i64) -> None:
        """The deck is empty, and is shuffled again."""
        state.jordan_pile = state.jordan_seen
        state.push(step)


@final
class Sails(Rule):
    """Jordan sails for the first of his card's targets that is in reach, or else as far as he can."""

    def run(self, state: PiratesState, step: i64) -> None:
        for target in plus(state.content.jordan_cards[jordan_card_of(step)].targets, JordanTarget.NOTHING):
            place = target_place(state, target)
            if place != NONE:
                sail_for(state, place, target)
                return


@final
class Acts(Rule):
    """Jordan acts where he has stopped.

    At a Location he adds the cube and upgrades first. The step then comes again, marked as upgraded, for the
    action itself.
    """

    def run(self, state: PiratesState, step: i64) -> None:
        content, target, place = state.content, target_of(step), state.me.ship
        if has_upgraded(step):
            self.act(state, target, place)
        elif place == content.chart.maracaibo:
            gain(state, Verb.POINTS, content.numbers.maracaibo_points, Source.MARACAIBO)
            state.push(Step.JORDAN_UPGRADES)
        elif place == content.chart.gulf:
            state.push(Step.JORDAN_RAIDS)
            state.push(Step.JORDAN_UPGRADES)
        elif state.kind_at(place) == Kind.LOCATION:
            add_tiles_cube(state, place)
            state.push(jordan_acts_step(target=target, upgraded=True))
            state.push(Step.JORDAN_UPGRADES)
        elif target == JordanTarget.IMPROVEMENT and is_improvement(state.kind_at(place)):
            card = take_card(state, place)
            state.me.assets = plus(state.me.assets, card.asset)
            if state.telling():
                state.report(
                    "buy", {"card": card.key, "place": content.chart.names[place], "paid": 0, "rum": False}
                )

    def act(self, state: PiratesState, target: i64, place: i64) -> None:
        """Do the target's action: raid, explore, take a quest or beat the fort."""
        if target == JordanTarget.RAID:
            state.push(Step.JORDAN_RAIDS)
        elif target == JordanTarget.EXPLORE and state.kind_at(place) != NONE:
            explore(state, state.card_at(place).exploring)
        elif target == JordanTarget.QUEST and len(state.quest_market):
            take_from_market(state, state.quest_market[len(state.quest_market) - 1])
        elif target == JordanTarget.FORT and fort_at(state, place) != NONE:
            beat_fort(state, fort_at(state, place))
            gain(state, Verb.POINTS, state.content.numbers.fort_points, Source.JORDAN)


@final
class Upgrades(Rule):
    """Jordan fills the next slot of his ship, and gets its effect."""

    def run(self, state: PiratesState, step: i64) -> None:
        slot = state.me.tally[Per.UPGRADE]
        if slot < len(state.content.jordans_slots):
            state.me.tally[Per.UPGRADE] += 1
            if state.telling():
                state.report("jordan-upgrade", {"slot": slot})
            state.resolve(state.content.jordans_slots[slot], Source.SHIP)


@final
class Raids(Rule):
    """Chance rolls a die, which decides whether Jordan raids the fullest island or the emptiest."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for face in range(i64(DIE_FACES)):
            state.offer(choices, Move.ISLAND_DIE, face)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        fullest = which + 1 >= state.content.numbers.fullest_from
        island: i64 = 0
        for colour in range(i64(COLOURS)):
            cubes, best = state.islands[colour], state.islands[island]
            if cubes > best if fullest else cubes < best:
                island = colour
        if state.telling():
            state.report(
                "jordan-raid", {"die": which + 1, "island": TREASURE_KINDS[island], "fullest": fullest}
            )
        for _ in range(level(state).treasures):
            take_treasure(state, island, Source.RAID)
        gain(state, Verb.POINTS, level(state).raid_points, Source.RAID)
        if level(state).island_check and state.me.tally[island] > state.pirates[0].tally[island]:
            add_cube(state, island)
