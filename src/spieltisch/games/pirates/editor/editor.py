"""The kinds of component, and the effects that their forms offer."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from markupsafe import Markup

from spieltisch.core.editor import EACH, ComponentEditor, Face, Pile, Place, Section, Vocabulary
from spieltisch.core.i18n import N_, translator
from spieltisch.core.packs.model import parts
from spieltisch.games.pirates.editor.labels import HINTS, LABELS
from spieltisch.games.pirates.editor.previews import PACKAGE, Previews
from spieltisch.games.pirates.editor.words import WORDS
from spieltisch.games.pirates.pack.schema import JORDANS_VERBS, PiratesPack
from spieltisch.games.pirates.pack.vocabulary import COLOURS, Abilities, Effect, Power, VerbEntry
from spieltisch.games.pirates.scene import cards
from spieltisch.games.pirates.scene.cards import illustrations

ROWS: tuple[Place, ...] = (("commanders", EACH, "front"), ("commanders", EACH, "back", EACH))
SECTIONS = (
    Section("improvement", N_("Improvements"), N_("Improvement"), (("improvements", EACH),)),
    Section("location", N_("Locations"), N_("Location"), (("locations", EACH),)),
    Section("residence", N_("Residences"), N_("Residence"), (("residences", EACH),)),
    Section("quest", N_("Quests"), N_("Quest"), (("quests", EACH),)),
    Section("figurehead", N_("Figureheads"), N_("Figurehead"), (("figureheads", EACH),)),
    Section("fort", N_("Forts"), N_("Fort"), (("forts", EACH),)),
    Section("commander", N_("Commanders"), N_("Commander"), (("commanders", EACH),)),
    Section("scroll", N_("Scrolls"), N_("Scroll"), tuple((*row, "scrolls", EACH) for row in ROWS)),
    Section("row", N_("Rows of commander boards"), N_("Row of scrolls"), ROWS),
    Section("market", N_("Black markets"), N_("Black market"), (("black_markets", EACH),)),
    Section("slot", N_("Ship upgrades"), N_("Ship upgrade"), (("ship", "slots", EACH),)),
    Section("option", N_("Raid options"), N_("Raid option"), (("raid_options", EACH),)),
    Section("hideout", N_("Hideout spaces"), N_("Bonus space"), (("hideout", EACH),)),
    Section("burial", N_("Burial spaces"), N_("Burial space"), (("burial", EACH),)),
    Section("jordan-card", N_("Jordan’s cards"), N_("Jordan’s card"), (("jordan", "cards", EACH),)),
    Section("track", N_("Explorer tracks"), N_("Explorer track"), (("tracks", EACH),)),
    Section("space", N_("Track spaces"), N_("Track space"), (("tracks", EACH, "spaces", EACH),)),
    Section("board", N_("Boards"), N_("Board"), (("chart",), ("ship",), ("jordan", "ship"))),
    Section("numbers", N_("Numbers"), N_("Numbers"), (("numbers",), ("commander_numbers",), ("jordan",))),
)
PILES = (
    Pile("tier-1", N_("Improvements I"), "improvement", {"tier": 1, "expansion": False}),
    Pile("tier-2", N_("Improvements II"), "improvement", {"tier": 2, "expansion": False}),
    Pile("locations-1", N_("Locations I"), "location", {"tier": 1, "expansion": False}),
    Pile("locations-2", N_("Locations II"), "location", {"tier": 2, "expansion": False}),
    Pile("residences", N_("Residences"), "residence", {"expansion": False}),
    Pile("quests", N_("Quests"), "quest", {"expansion": False}),
    Pile("slots", N_("Ship upgrades"), "slot", alike=("section",)),
    Pile("hideout", N_("Hideout spaces"), "hideout", {"needs": None}),
    Pile("burial", N_("Burial spaces"), "burial", {"needs": None}),
    Pile("jordan", N_("Jordan’s cards"), "jordan-card", alike=("letter", "expansion")),
    Pile("commanders-1", N_("Commanders: Improvements I"), "improvement", {"tier": 1, "expansion": True}),
    Pile("commanders-2", N_("Commanders: Improvements II"), "improvement", {"tier": 2, "expansion": True}),
    Pile("commanders-locations", N_("Commanders: Locations"), "location", {"tier": 2, "expansion": True}),
    Pile("forts", N_("Forts"), "fort"),
    Pile("scrolls", N_("Scrolls"), "scroll", in_order=True),
    Pile("rows", N_("Rows of commander boards"), "row", in_order=True),
)
GROUPS: dict[type[VerbEntry], dict[str, tuple[str, ...]]] = {
    Effect: {
        N_("Gains"): ("doubloons", "points", "rum", "cannons", "collect", "two_dice"),
        N_("Raids, treasure and forts"): ("raid", "treasure", "bury", "cube", "attack"),
        N_("Exploring"): ("explore", "again", "around", "go_back", "leave_treasure"),
        N_("Ship and cards"): (
            "upgrade",
            "figurehead",
            "draw_figureheads",
            "buy",
            "residence",
            "quest",
            "play_quest",
            "strength",
        ),
        N_("Markets"): ("black_market", "place_market", "use_market", "rum_market"),
        N_("Several effects"): ("either", "in_order"),
    },
    Power: {
        N_("Raids, treasure and forts"): (
            "swords",
            "rerolls",
            "lowest_die",
            "fixed_dice",
            "raid_option",
            "weaker_forts",
            "ram",
            "swords_fire",
        ),
        N_("Sailing and exploring"): ("sailing", "exploring", "second_explorer", "trade_step"),
        N_("Ship and cards"): ("discount", "rum_discount", "any_slot", "refresh_quests", "lower_quests"),
        N_("Gains"): ("when", "market_doubloons"),
    },
}

PLAYERS_VERBS = tuple(verb for verb in Effect.verbs() if verb != "strength")
EFFECT_LISTS = {
    **dict.fromkeys(("now", "first_turn", "actions", "gives", "bonus", "maracaibo", "then"), PLAYERS_VERBS),
    **dict.fromkeys(("gulf", "either", "in_order"), PLAYERS_VERBS),
    "income": ("doubloons", "points"),
    "end": ("points",),
    "JordanCard.bonus": JORDANS_VERBS,
    "JordanShip.slots": JORDANS_VERBS,
}
LISTS_OF_LISTS = ("gulf", "either", "in_order", "JordanShip.slots")
DEFAULT_LABELS = {
    **{key + "[]" * (1 + (key in LISTS_OF_LISTS)): N_("Effect") for key in EFFECT_LISTS},
    **{
        f"{entry_type.__name__}.{verb}": N_("How many")
        for entry_type in (Effect, Power)
        for verb in entry_type.verbs()
        if verb not in ("either", "in_order", "when")
    },
}


class PiratesEditor(ComponentEditor):
    package = PACKAGE
    sections = SECTIONS
    labels = DEFAULT_LABELS | LABELS
    hints = HINTS
    references = MappingProxyType({"needs": ("figurehead", "commander"), "place_market": ("market",)})
    only = EFFECT_LISTS
    needs = MappingProxyType({"every": "per", "max": "per"})
    words = WORDS
    bare = ("kind", "where", "letter")
    piles = PILES

    def vocabularies(self) -> Mapping[str, Vocabulary]:
        return {entry_type.__name__: _vocabulary(entry_type) for entry_type in (Effect, Power)}

    def pictures(self) -> Mapping[str, Mapping[str, Markup]]:
        kinds = illustrations.MOTIFS_BY_KIND
        return {
            "Improvement": _thumbnails(
                "crew", *kinds["crew"], *kinds["equipment"], *kinds["ship"], "ghost-ship"
            ),
            "Location": _thumbnails("location", *kinds["location"]),
            "Residence": _thumbnails("residence", *kinds["residence"]),
            "Figurehead": _thumbnails("figurehead", *illustrations.FIGUREHEADS),
            "Commander": _thumbnails("commander", *illustrations.COMMANDERS),
        }

    def effect_pictures(self, pack: PiratesPack) -> Mapping[str, Mapping[str, Markup]]:
        """The icons of each verb's plainest use in the pack."""
        faces = cards.Faces(pack, "en")
        entries = [part for _, part in parts(pack) if isinstance(part, VerbEntry)]
        entries.sort(key=lambda entry: entry.model_dump_json(exclude_none=True), reverse=True)
        entries.sort(key=lambda entry: len(entry.model_dump_json(exclude_none=True)), reverse=True)
        effects = {entry.verb: entry for entry in entries if isinstance(entry, Effect)}
        powers = {entry.verb: entry for entry in entries if isinstance(entry, Power)}
        return {
            "Effect": {verb: faces.icons([effect]) for verb, effect in effects.items()},
            "Power": {
                verb: faces.ability_icons(Abilities(lasting=(power,))) for verb, power in powers.items()
            },
        }

    def art(self) -> Markup:
        return translator(cards.PACKAGE, "en").render("defs.svg")

    def faces(self, pack: PiratesPack, language: str) -> Callable[[str, Place], Face]:
        return Previews(pack, language).face


def _vocabulary(entry_type: type[VerbEntry]) -> Vocabulary:
    effects = {
        verb: dict.fromkeys([verb, *(key for key, verbs in entry_type.modifiers.items() if verb in verbs)])
        for verb in entry_type.verbs()
    }
    return Vocabulary(effects, required=("gives",), groups=GROUPS[entry_type], shorthands={"kind": COLOURS})


def _thumbnails(kind: str, *pictures: str) -> dict[str, Markup]:
    _ = translator(PACKAGE, "en")
    return {
        word: _.render("thumbnail.svg", layers=illustrations.layers(kind, word, word)) for word in pictures
    }
