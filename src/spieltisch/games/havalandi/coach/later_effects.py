"""What a turn leaves for later: groups and fleets to come, the end cards, and sites that rivals have lost."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.i18n import Translator
from spieltisch.core.util.hex_sets import (
    holds,
    joined,
    members,
    size_of,
    union,
)
from spieltisch.games.havalandi.coach.turn import PlayedTurn
from spieltisch.games.havalandi.pack import codes
from spieltisch.games.havalandi.pack.codes import CARD_NAMES, GRAVEL
from spieltisch.games.havalandi.rules import end_cards
from spieltisch.games.havalandi.rules.fleets import fleet_points, is_fleet
from spieltisch.games.havalandi.rules.groups import SMALLEST_GROUP, group_at, group_points
from spieltisch.games.havalandi.rules.pavilions import PAVILION_POINTS, has_reached
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import terms

# The weight of a point that still needs another balloon, and of one that a rival might have scored.
PREPARED_POINT_WEIGHT: Final = 0.5
DENIED_POINT_WEIGHT: Final = 0.4
BONUS_IN_REACH: Final = 2
# Nearly every balloon on or beside the gravel prepares the smallest launch, so that is hardly news.
ROUTINE_LAUNCH_POINTS: Final = 3


class LaterEffect(NamedTuple):
    weight: float
    """The importance, roughly in points. It only decides which effects are mentioned."""
    clause: str


def later_effects(_: Translator, turn: PlayedTurn, names: Sequence[str]) -> list[LaterEffect]:
    """The turn's effects on later turns, the most important first."""
    found = [*_end_card_changes(_, turn, names), *sorted(_blocked_rivals(_, turn, names))[-1:]]
    if turn.plays_again:
        found += [
            *_next_launch(_, turn),
            *sorted(_group_growth(_, turn))[-1:],
            *_near_bonuses(_, turn),
            *_end_card_progress(_, turn),
        ]
    elif turn.placed and turn.placed[0].balloon == "ordinary":
        where = _(terms.ON_TERRAIN[turn.terrain(turn.placed[0].site)])
        found.append(LaterEffect(0.2, _("places the last ordinary balloon %(where)s", where=where)))
    if turn.kept_neighbour and not turn.placed:
        # Without a launch to pass up, that was the whole decision.
        found.append(LaterEffect(0.1 if turn.best_launch_points else 100, _("leaves Neighbour unspent")))
    return sorted(found, key=lambda effect: -effect.weight)


def _free_beside(state: HavalandiState, links: vec[vec[i64]], sites: Sequence[int]) -> set[int]:
    return {near for site in sites for near in links[site] if state.is_free(near)}


def _next_launch(_: Translator, turn: PlayedTurn) -> Iterator[LaterEffect]:
    """The best launch that one more balloon would allow, with those of this turn that are still grounded."""
    board, after, seat = turn.board, turn.after, turn.seat
    lying = [
        site
        for start in {*turn.sites, *turn.whole_fleet}
        if holds(after.grounded(seat), start)
        for site in members(joined(board.links, start, after.grounded(seat)))
    ]
    free = _free_beside(after, board.touching, lying)
    if points := max((_launch_points_from(after, turn.seat, site) for site in free), default=0):
        earlier = max(_launch_points_from(turn.before, turn.seat, site) for site in free)
        if points > earlier or (turn.stayed and points > turn.best_launch_points > 0):
            clause = _("prepares a launch for %(points)d points with one more balloon", points=points)
            yield LaterEffect((points - ROUTINE_LAUNCH_POINTS) * PREPARED_POINT_WEIGHT, clause)
        else:
            clause = _("keeps a launch for %(points)d points within reach", points=points)
            yield LaterEffect(points * PREPARED_POINT_WEIGHT / (1 if turn.best_launch_points else 4), clause)


def _launch_points_from(state: HavalandiState, seat: int, site: int) -> int:
    """The points of the best launch after a balloon on this site."""
    fleet = joined(state.board.links, site, state.grounded(seat))
    return fleet_points(state.board, fleet) if is_fleet(state.board, fleet) else 0


def _group_growth(_: Translator, turn: PlayedTurn) -> Iterator[LaterEffect]:
    board, after, seat = turn.board, turn.after, turn.seat
    free_or_own = union(after.free, after.balloons(seat))
    for site in (each.site for each in turn.placed):
        where = _(terms.ON_TERRAIN[turn.terrain(site)])
        group = list(members(group_at(board, after.balloons(seat), site)))
        free = len(_free_beside(after, board.touching_in_region, group))
        room = size_of(joined(board.region_links, site, free_or_own))
        if len(group) >= SMALLEST_GROUP and free:
            clause = _.ngettext(
                "leaves %(num)d free site beside the group",
                "leaves %(num)d free sites beside the group",
                free,
            )
            yield LaterEffect(1 + min(free, 4) / 4, clause)
        elif len(group) >= SMALLEST_GROUP:
            yield LaterEffect(1, _("leaves the group no free site to grow on"))
        elif room < SMALLEST_GROUP:
            yield LaterEffect(0.3, _("finds no room for a group %(where)s", where=where))
        elif len(group) > 1:
            clause = _.ngettext(
                "forms a pair %(where)s with %(num)d free site for a third balloon",
                "forms a pair %(where)s with %(num)d free sites for a third balloon",
                free,
                where=where,
            )
            yield LaterEffect(2, clause)
        else:
            clause = _.ngettext(
                "starts out %(where)s with %(num)d free site to build on",
                "starts out %(where)s with %(num)d free sites to build on",
                free,
                where=where,
            )
            yield LaterEffect(0.8, clause)


def _near_bonuses(_: Translator, turn: PlayedTurn) -> Iterator[LaterEffect]:
    """A colour of pavilions that is nearly complete, and still can be on free sites."""
    board, after = turn.board, turn.after
    reached = {
        board.colour[board.names.index(event.facts["pavilion"])] for event in turn.events_of("pavilion")
    }
    for colour in sorted(reached):
        missing = [
            each
            for each in board.pavilions
            if board.colour[each] == colour and not has_reached(board, after.balloons(turn.seat), each)
        ]
        if 0 < len(missing) <= BONUS_IN_REACH and all(
            _free_beside(after, board.touching, [each]) for each in missing
        ):
            clause = _.ngettext(
                "gets within %(num)d pavilion of the bonus of %(points)d",
                "gets within %(num)d pavilions of the bonus of %(points)d",
                len(missing),
                points=board.pavilion_bonus,
            )
            yield LaterEffect(PREPARED_POINT_WEIGHT * int(board.pavilion_bonus) / len(missing), clause)


def _end_card_changes(_: Translator, turn: PlayedTurn, names: Sequence[str]) -> Iterator[LaterEffect]:
    """For each card, the player's own change, or else that of the rival who loses most."""
    for card in turn.after.cards:
        old, new = _standings(turn.before, card), _standings(turn.after, card)
        gain = new[turn.seat] - old[turn.seat]
        seat = turn.seat if gain else min(turn.rivals, key=lambda rival: new[rival] - old[rival])
        values = {"card": _(terms.CARDS[CARD_NAMES[card]].name), "old": old[seat], "new": new[seat]}
        if gain > 0:
            yield LaterEffect(gain, _("goes from %(old)d to %(new)d on the end card “%(card)s”", **values))
        elif gain < 0:
            yield LaterEffect(-gain, _("drops from %(old)d to %(new)d on the end card “%(card)s”", **values))
        elif (loss := old[seat] - new[seat]) > 0:
            values["name"] = names[seat]
            clause = _("cuts %(name)s from %(old)d to %(new)d on the end card “%(card)s”", **values)
            yield LaterEffect(loss / len(turn.rivals), clause)


def _standings(state: HavalandiState, card: int) -> list[int]:
    return [end_cards.card_points(state, card, seat) for seat in range(state.players)]


def _end_card_progress(_: Translator, turn: PlayedTurn) -> Iterator[LaterEffect]:
    """Progress on an end card that is not yet worth a point."""
    board, after, seat = turn.board, turn.after, turn.seat
    lying = [each.site for each in turn.placed if holds(after.grounded(seat), each.site)]
    waiting = {
        codes.EDGE: any(board.edges[site] for site in lying),
        codes.ON_GRAVEL: any(board.terrain[site] == GRAVEL for site in lying),
    }
    for card in after.cards:
        name = _(terms.CARDS[CARD_NAMES[card]].name)
        if waiting.get(card):
            yield LaterEffect(1, _("would count for the end card “%(card)s” once launched", card=name))
        elif card == codes.PAVILIONS:
            old, new = (
                end_cards.pavilions_touched(board, end_cards.best_pavilion_tour(board, state.balloons(seat)))
                for state in (turn.before, after)
            )
            if max(old, 1) < new < end_cards.PAVILIONS_TO_JOIN:
                clause = _("joins %(count)d of the 4 pavilions for “%(card)s”", count=new, card=name)
                yield LaterEffect(int(new), clause)


def _blocked_rivals(_: Translator, turn: PlayedTurn, names: Sequence[str]) -> Iterator[LaterEffect]:
    board, before, after = turn.board, turn.before, turn.after
    taken = [each.site for each in turn.placed if each.balloon != "share"]
    worth = DENIED_POINT_WEIGHT / len(turn.rivals)
    for rival in (seat for seat in turn.rivals if after.balloons_left[seat]):
        name = names[rival]
        for site in taken:
            if points := group_points(size_of(group_at(board, before.balloons(rival), site))):
                clause = _(
                    "takes a site where %(name)s could make a group of %(size)d", name=name, size=points
                )
                yield LaterEffect(int(points) * worth, clause)
            if points := _launch_points_from(before, rival, site):
                clause = _(
                    "takes a site where %(name)s could launch for %(points)d points", name=name, points=points
                )
                yield LaterEffect(int(points) * worth, clause)
            for pavilion in board.pavilions_beside[site]:
                unreached = not has_reached(board, after.balloons(rival), pavilion)
                if unreached and not _free_beside(after, board.touching, [pavilion]):
                    clause = _("leaves %(name)s no free site at a pavilion", name=name)
                    yield LaterEffect(PAVILION_POINTS * worth, clause)
