"""Turn a checked pack into the numbers that the rules read."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from spieltisch.core.util.bits import all_bits, bit, bits_of
from spieltisch.core.util.vecs import ints, table
from spieltisch.games.pirates.pack import content, schema
from spieltisch.games.pirates.pack.chart import Chart
from spieltisch.games.pirates.pack.codes import (
    COLOUR_NAMES,
    COLOURS_AND_RUM,
    COUNTER_NAMES,
    DIE_FACES,
    FAR_HALVES,
    IMPROVEMENT_KINDS,
    KIND_NAMES,
    NEAR_HALVES,
    NONE,
    OCCASION_CODES,
    POWER_CODES,
    SCROLLS,
    TARGET_NAMES,
    TREASURE_KINDS,
    VERB_CODES,
    JordanTarget,
    Kind,
    Power,
    Source,
    Verb,
    discount_power,
    is_improvement,
)
from spieltisch.games.pirates.pack.moves import Moves
from spieltisch.games.pirates.pack.revisions import Revision
from spieltisch.games.pirates.pack.vocabulary import Abilities, Effect, all_effects, text_of

NO_LIMIT = 10**6

Piece = TypeVar("Piece", bound=schema.Piece)


def compile_pack(pack: schema.PiratesPack, options: schema.Options, revision: Revision) -> content.Content:
    return Compiler(pack, options, revision).compiled()


class Compiler:
    """Builds the `Content` of one game. It numbers effects and assets in the order that it meets them."""

    def __init__(self, pack: schema.PiratesPack, options: schema.Options, revision: Revision) -> None:
        self.pack = pack
        self.options = options
        self.revision = revision
        self.effects: dict[str, content.CompiledEffect] = {}
        self.assets: list[content.Asset] = []
        self.raid_options: list[content.PricedReward] = []
        self.trades: list[content.PricedReward] = []

    def in_play(self, pieces: Mapping[str, Piece]) -> dict[str, Piece]:
        """The pieces without the expansion's, unless Commanders is played."""
        return {key: piece for key, piece in pieces.items() if self.options.commanders or not piece.expansion}

    def compiled(self) -> content.Content:
        pack, options = self.pack, self.options
        solo = options.players == 1
        for key, option in pack.raid_options.items():
            self.raid_options.append(
                content.PricedReward(key, option.swords, self.effect(option.gives), Source.RAID)
            )
        chart = Chart(list(pack.chart.columns))
        cards = self.cards()
        quests = [self.quest(key, quest) for key, quest in self.in_play(pack.quests).items()]
        figureheads = self.in_play(pack.figureheads)
        figurehead_assets = ints(
            self.asset(key, piece, Source.FIGUREHEAD) for key, piece in figureheads.items()
        )
        boards = [self.board(key, board) for key, board in pack.commanders.items() if options.commanders]
        forts = [
            content.Fort(key, fort.strength, fort.points)
            for key, fort in pack.forts.items()
            if options.commanders
        ]
        markets = [
            content.Market(key, market.tile or NONE, self.effect(market.gives))
            for key, market in pack.black_markets.items()
        ]
        lines = (0, *pack.ship.lines)
        slots = [
            content.Slot(key, self.asset(key, slot, Source.SHIP), max(lines[: slot.section + 1]))
            for key, slot in pack.ship.slots.items()
        ]
        hideout, burial = self.spots(pack.hideout), self.spots(pack.burial)
        combinations = [[near, far] for near in NEAR_HALVES for far in FAR_HALVES]
        tracks = [self.track(halves) for halves in (combinations if options.commanders else [["base"]])]
        jordan_cards = [self.jordan_card(key, card) for key, card in self.in_play(pack.jordan.cards).items()]
        jordans_slots = [self.effect(slot) for slot in pack.jordan.ship.slots]
        names: dict[str, list[str]] = {
            "halves": [*NEAR_HALVES, *FAR_HALVES],
            "cards": [card.key for card in cards],
            "places": chart.names,
            "forts": [fort.key for fort in forts],
            "markets": list(pack.black_markets),
            "figureheads": list(figureheads),
            "quests": [quest.key for quest in quests],
            "boards": [board.key for board in boards],
            "rolls": [f"{colour} {face + 1}" for colour in COLOUR_NAMES for face in range(DIE_FACES)],
            "faces": [str(face + 1) for face in range(DIE_FACES)],
            "jordan_cards": [card.key for card in jordan_cards],
            "seats": [str(seat) for seat in range(options.players + solo)],
            "effects": list(self.effects),
            "colours": list(COLOUR_NAMES),
            "options": [option.key for option in self.raid_options],
            "hideout": list(pack.hideout),
            "burial": list(pack.burial),
            "spaces": [str(space) for space in range(max(track.last for track in tracks) + 1)],
            "trades": [trade.key for trade in self.trades],
            "slots": list(pack.ship.slots),
            "scrolls": [str(scroll + 1) for scroll in range(SCROLLS)],
        }
        return content.Content(
            revision=self.revision,
            players=options.players,
            seats=options.players + solo,
            jordan=1 if solo else NONE,
            commanders=options.commanders,
            auction=options.auction,
            difficulty=min(options.difficulty, NO_LIMIT),
            jordan_seeks_forts=options.jordan_forts == "always",
            halves=self.halves(),
            numbers=self.numbers(),
            moves=Moves(names),
            chart=chart,
            value_tiles=ints(map(COLOUR_NAMES.index, pack.chart.value_tiles)),
            effects=list(self.effects.values()),
            assets=self.assets,
            cards=cards,
            card_kinds=ints(card.kind for card in cards),
            residences=ints(at for at, card in enumerate(cards) if card.kind == Kind.RESIDENCE),
            first_improvements=ints(
                at for at, card in enumerate(cards) if is_improvement(card.kind) and card.tier == 1
            ),
            quests=quests,
            figureheads=figurehead_assets,
            boards=boards,
            forts=forts,
            markets=markets,
            slots=slots,
            hideout=hideout,
            burial=burial,
            options=self.raid_options,
            trades=self.trades,
            common_options=all_bits(len(pack.raid_options)),
            common_hideout=brought_by(None, pack.hideout),
            common_burial=brought_by(None, pack.burial),
            only_for_burial=self.only_for_burial(),
            tracks=tracks,
            jordan_cards=jordan_cards,
            jordans_deck=sum(not card.harder for card in jordan_cards),
            jordans_slots=jordans_slots,
            levels=[content.Level(**level.model_dump()) for level in pack.jordan.levels],
        )

    def halves(self) -> list[str]:
        if self.options.track_sides == "drawn":
            return [*NEAR_HALVES, *FAR_HALVES]
        near, far = ("AB".index(side) for side in self.options.track_sides)
        return [NEAR_HALVES[near], FAR_HALVES[far]]

    def only_for_burial(self) -> int:
        """The set of bonus spaces that lie on a commander's board, and so are no part of the hideout."""
        if self.revision.commanders_spaces_are_hideout:
            return 0
        spots = enumerate(self.pack.hideout.values())
        return bits_of(at for at, spot in spots if spot.needs in self.pack.commanders)

    def numbers(self) -> content.Numbers:
        pack = self.pack
        numbers = {
            **pack.numbers.model_dump(exclude={"source"}),
            **pack.commander_numbers.model_dump(exclude={"source"}),
            **pack.jordan.model_dump(exclude={"source", "levels", "ship", "cards"}),
            "doubloon_income": pack.ship.doubloon_income,
        }
        return content.Numbers(
            **{name: ints(value) if isinstance(value, tuple) else value for name, value in numbers.items()}  # type: ignore[arg-type]
        )

    def effect(self, effects: Sequence[Effect]) -> content.CompiledEffect:
        """Compile a list of effects into one effect. Equal lists get the same one."""
        spec = tuple(effects)
        text = text_of(spec)
        if text in self.effects:
            return self.effects[text]
        if len(spec) != 1:
            return self.register(text, spec, Verb.ANY_ORDER, [self.effect([each]) for each in spec])
        (one,) = spec
        effect = self.register(text, spec, VERB_CODES[one.verb], [self.effect(part) for part in one.parts])
        effect.amount = int(one.value) if isinstance(one.value, int) else 1
        effect.per = COUNTER_NAMES.index(one.per) if one.per else NONE
        effect.every, effect.most = one.every or 1, one.max or NO_LIMIT
        if one.treasure:
            effect.treasure_kind = TREASURE_KINDS.index(one.kind or "any")
        elif one.collect:
            effect.income_verb = VERB_CODES[one.collect]
        elif one.place_market:
            effect.market = list(self.pack.black_markets).index(one.place_market)
        effect.gulf_only = one.where == "gulf"
        return effect

    def register(
        self, text: str, spec: object, verb: int, parts: list[content.CompiledEffect]
    ) -> content.CompiledEffect:
        """Give a new effect the next index. Its amount and its modifiers have their defaults."""
        effect = content.CompiledEffect(
            index=len(self.effects),
            text=text,
            spec=spec,
            verb=verb,
            amount=1,
            per=NONE,
            every=1,
            most=NO_LIMIT,
            parts=parts,
            treasure_kind=NONE,
            income_verb=NONE,
            market=NONE,
            gulf_only=False,
        )
        return self.effects.setdefault(text, effect)

    def asset(self, key: str, abilities: Abilities, source: int, points: int = 0) -> int:
        """Add an asset with these abilities. Returns its index."""
        powers = [0] * Power.COUNT
        option = trade = NONE
        rewards: list[tuple[int, content.CompiledEffect]] = []
        for power in abilities.lasting:
            gives = power.gives or ()
            if power.raid_option:
                option = len(self.raid_options)
                self.raid_options.append(
                    content.PricedReward(key, power.raid_option, self.effect(gives), source)
                )
            elif power.trade_step:
                trade = len(self.trades)
                self.trades.append(content.PricedReward(key, 1, self.effect(gives), source))
            elif power.when:
                rewards += [(OCCASION_CODES[power.when], self.effect([each])) for each in gives]
            elif power.discount:
                on_all = power.on in (None, "improvement")
                for kind in IMPROVEMENT_KINDS if on_all else [KIND_NAMES.index(str(power.on))]:
                    powers[discount_power(kind)] += power.discount
            else:
                powers[POWER_CODES[power.verb]] += power.value
        asset = content.Asset(
            index=len(self.assets),
            key=key,
            source=source,
            points=points,
            now=self.effect(abilities.now),
            income=[self.effect([each]) for each in abilities.income],
            end=[self.effect([each]) for each in abilities.end],
            powers=ints(powers),
            option=option,
            trade=trade,
            occasions=bits_of(when for when, _ in rewards),
            reward_occasions=ints(when for when, _ in rewards),
            rewards=[reward for _, reward in rewards],
            hideout=brought_by(key, self.pack.hideout),
            burial=brought_by(key, self.pack.burial),
        )
        self.assets.append(asset)
        return asset.index

    def cards(self) -> list[content.ChartCard]:
        nothing = self.effect([])
        cards = [self.location(key, card) for key, card in self.in_play(self.pack.locations).items()]
        for key, residence in self.in_play(self.pack.residences).items():
            asset = self.asset(key, Abilities(end=residence.end), Source.RESIDENCE)
            cards.append(
                content.ChartCard(key, Kind.RESIDENCE, 1, residence.cost, False, asset, nothing, 0, 0)
            )
        for key, card in self.in_play(self.pack.improvements).items():
            asset = self.asset(key, card, Source.IMPROVEMENT, card.points)
            kind, targets = KIND_NAMES.index(card.kind), bit(JordanTarget.IMPROVEMENT)
            cards.append(
                content.ChartCard(key, kind, card.tier, card.cost, card.stops, asset, nothing, targets, 0)
            )
        return cards

    def location(self, key: str, card: schema.Location) -> content.ChartCard:
        verbs = {effect.verb for effect in all_effects(card.actions)}
        targets = bits_of(at for at, target in enumerate(TARGET_NAMES) if target in verbs)
        exploring = max((effect.explore or 0 for effect in all_effects(card.actions)), default=0)
        actions = self.effect(card.actions)
        return content.ChartCard(key, Kind.LOCATION, card.tier, 0, False, NONE, actions, targets, exploring)

    def quest(self, key: str, quest: schema.Quest) -> content.Quest:
        counts, upper, lower = ints(map(COUNTER_NAMES.index, quest.counts)), quest.upper, quest.lower
        return content.Quest(key, counts, upper.need, upper.points, lower.need, lower.points)

    def board(self, key: str, commander: schema.Commander) -> content.Board:
        return content.Board(
            key=key,
            asset=self.asset(key, commander, Source.COMMANDER),
            first_turn=self.effect(commander.first_turn),
            scrolls=ints(
                self.asset(f"{key}-{number}", scroll, Source.SCROLL)
                for number, scroll in enumerate(commander.scrolls, 1)
            ),
            takes=ints(COLOURS_AND_RUM.index(scroll.takes) for scroll in commander.scrolls),
            bonuses=[self.effect(row.bonus) for row in commander.rows],
        )

    def spots(self, spots: Mapping[str, schema.Spot]) -> list[content.Spot]:
        rows = [spot.row for spot in spots.values()]
        return [
            content.Spot(
                key=key,
                kind=TREASURE_KINDS.index(spot.kind),
                gives=self.effect(spot.gives),
                after=bits_of(before for before in range(at) if spot.row and rows[before] == spot.row),
            )
            for at, (key, spot) in enumerate(spots.items())
        ]

    def track(self, halves: list[str]) -> content.Track:
        """Join the named halves into one track, and number its spaces."""
        tracks = [track for half in halves for name, track in self.pack.tracks.items() if name == half]
        spaces: list[schema.Space] = [schema.Space()]
        behind: list[list[int]] = [[]]
        progress, rivers = [0], [0]

        def lay(space: schema.Space, before: list[int], river: bool = False) -> list[int]:
            spaces.append(space)
            behind.append(before)
            progress.append(max(progress[each] for each in before) + 1)
            rivers.append(rivers[-1] + river)
            return [len(spaces) - 1]

        ends, long_branches = [0], {}
        for leg in (leg for track in tracks for leg in track.spaces):
            if leg.fork is None:
                ends = lay(leg, ends, leg.river)
                continue
            fork, ends = ends, []
            long_branches[fork[0]] = len(spaces) + (
                len(leg.fork[0]) if len(leg.fork[1]) > len(leg.fork[0]) else 0
            )
            for branch in leg.fork:
                end = fork
                for space in branch:
                    end = lay(space, end)
                ends += end
        ahead = [[to for to, before in enumerate(behind) if at in before] for at in range(len(spaces))]
        stages = [self.effect(stage) for stage in tracks[0].gulf]
        gulf = self.register(f"gulf {halves[0]}", tracks[0].gulf, Verb.IN_ORDER, stages)
        return content.Track(
            halves=halves,
            gives=[self.effect(space.gives) for space in spaces],
            ahead=table(ahead),
            behind=table(behind),
            long_way=ints(long_branches.get(at, min(ways, default=at)) for at, ways in enumerate(ahead)),
            progress=ints(progress),
            rivers=ints(rivers),
            forts=ints(at for at, space in enumerate(spaces) if space.fort),
            last=len(spaces) - 1,
            gulf=gulf,
            maracaibo=self.maracaibo(tracks[-1].maracaibo),
        )

    def maracaibo(self, effects: Sequence[Effect]) -> list[list[content.CompiledEffect]]:
        """Maracaibo's effects in stages. An attack has the last, because its failure ends the turn."""
        whole = self.effect(effects)
        attacks = [part for part in whole.parts if has_attack(part.spec)]
        if not (self.revision.maracaibo_attack_is_last and whole.verb == Verb.ANY_ORDER and attacks):
            return [[whole]]
        others = [part for part in whole.parts if not has_attack(part.spec)]
        return [others, attacks] if others else [attacks]

    def jordan_card(self, key: str, card: schema.JordanCard) -> content.JordanCard:
        targets = ints(map(TARGET_NAMES.index, card.targets))
        return content.JordanCard(key, card.letter == "B", self.effect(card.bonus), targets)


def has_attack(effects: Sequence[Effect]) -> bool:
    return any(effect.verb == "attack" for effect in all_effects(effects))


def brought_by(key: str | None, spots: Mapping[str, schema.Spot]) -> int:
    """The set of spaces that the figurehead or commander with this key brings.

    With None, those of everyone.
    """
    return bits_of(at for at, spot in enumerate(spots.values()) if spot.needs == key)
