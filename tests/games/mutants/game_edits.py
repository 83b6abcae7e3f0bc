"""Random edits in each game's own terms: effects, maps, fields and charts."""

from typing import get_args

from spieltisch.games.pirates.pack import schema as pirates
from spieltisch.games.pirates.pack.vocabulary import COUNTERS, GAINS, OCCASIONS, Discounted, Effect, Power
from spieltisch.games.topoum.pack import schema as topoum
from spieltisch.games.topoum.pack import vocabulary as cards
from tests.games.mutants.edits import is_valid, put_first_valid

EFFECT_LISTS = ("now", "gives", "actions", "bonus", "first_turn", "maracaibo", "income", "end")
TRIES = 20


def odd_maps(mutant):
    rng = mutant.rng
    for board in mutant.data["boards"].values():
        letters = rng.choice(("g", "m", "gm", "gmts", "gggmts1", "mmts0123", "gmtsgmts0123456789", "g1"))
        rows = [rng.choices(letters, k=row + 1) for row in range(rng.choice((9, 11, 12, 16, 20, 20)))]
        sites = [
            f"{chr(ord('A') + row)}{place + 1}"
            for row, hexes in enumerate(rows)
            for place, letter in enumerate(hexes)
            if letter.isalpha()
        ]
        board["map"] = "\n".join(" ".join(row) for row in rows)
        board["flags"] = rng.sample(sites, max(0, min(len(sites) - 44, rng.choice((0, 12, 200)))))


def odd_field(mutant):
    radius = mutant.rng.choice((2, 2, 3, 7))
    hexes = topoum.Battlefield(source="owner", radius=radius, ice=()).hexes
    ice = mutant.rng.sample(
        [name for name, at in hexes.items() if at != (0, 0)], mutant.rng.choice((0, 1, 4))
    )
    mutant.data["field"] |= {"radius": radius, "ice": ice}


def odd_deck_size(mutant):
    mutant.data["presets"] = {}
    mutant.data["numbers"] |= {
        "types": mutant.rng.choice((4, 5, 20)),
        "copies": [mutant.rng.choice((4, 9))] * 3,
    }


def random_cards(mutant):
    rng = mutant.rng
    for card in mutant.some(mutant.data["types"].values()):
        size = rng.randint(1, 3)
        tries = ([_operation(rng) for _ in range(size)] for _ in range(TRIES))
        put_first_valid(card, topoum.CardType, "effects", tries)


def _operation(rng):
    effect = {"do": rng.choice(list(cards.TAKES))}
    if effect["do"] == "reporter":
        effect["where"] = "sight"
    keys = {
        "what": get_args(cards.What),
        "where": get_args(cards.Where),
        "min": (1, 1, 2, 3, 14),
        "max": (1, 2, 3, 14),
        "bases_around": (0, 0, 1, 6),
        "flanks": (True,),
        "retreat": (True,),
        "points": (2, 20),
        "may": (True, False),
    }
    for key, values in keys.items():
        if rng.random() < (0.8 if key in ("what", "where") else 0.4):
            put_first_valid(effect, cards.Effect, key, rng.sample(values, len(values)))
    return effect


def odd_chart(mutant):
    rng = mutant.rng
    heights = rng.choice(
        ([2, 3] * 6, [4, 5] * 6, [5] * 12, [5] * 5, [3] * 8, [1] * 12, [1, 2, 3, 4, 5, 4, 3, 2])
    )
    columns = [["."] * height for height in heights]
    for mark in "gep" + "#" * rng.choice((0, 2)):
        column = rng.choice([column for column in columns if column.count(".") > 1] or columns)
        column[rng.choice([at for at, each in enumerate(column) if each == "."] or [0])] = mark
    mutant.data["chart"]["columns"] = ["".join(column) for column in columns]
    for card in mutant.data["improvements"].values():
        if sum(heights) > 40 and rng.random() < 0.7:
            card["tier"] = 1


def odd_quests(mutant):
    rng = mutant.rng
    for quest in mutant.some(mutant.data["quests"].values()):
        need, points = rng.choice((1, 1, 99)), rng.choice((1, 99))
        quest["counts"] = rng.choices(COUNTERS, k=rng.randint(1, 3))
        quest |= {"upper": {"need": need, "points": points}, "lower": {"need": need + 1, "points": 100}}


def odd_tracks(mutant):
    rng = mutant.rng

    def space():
        return {"gives": _effects(mutant, Effect.verbs()), "fort": rng.random() < 0.2}

    def legs():
        forked = {"fork": [[space() for _ in range(rng.choice((1, 4)))] for _ in range(2)]}
        return [*([forked] if rng.random() < 0.3 else []), space() | {"river": rng.random() < 0.5}]

    for track in mutant.data["tracks"].values():
        track["spaces"] = rng.choice(
            ([space()], [space() for _ in range(30)], [leg for _ in range(4) for leg in legs()])
        )


def random_effects(mutant):
    """Write random effects. Sometimes only a few verbs are used, so that rare pairs of verbs occur."""
    rng = mutant.rng
    verbs = rng.sample(Effect.verbs(), rng.choice((3, 8, len(Effect.verbs()))))
    for table, model in mutant.some(mutant.tables()):
        for key in (key for key in EFFECT_LISTS if key in model.model_fields):
            if key == "maracaibo" and key not in table:
                continue
            allowed = {"income": GAINS[:2], "end": ("points",)}.get(key, verbs)
            if model is pirates.JordanCard:
                allowed = pirates.JORDANS_VERBS
            elif model in (pirates.BlackMarket, pirates.Spot, Power) and rng.random() < 0.98:
                # Or else most mutants would be refused as endless.
                allowed = [verb for verb in allowed if verb not in ("use_market", "leave_treasure")] or GAINS
            put_first_valid(table, model, key, [_effects(mutant, allowed)])
        if model is pirates.JordanShip:
            table["slots"] = [_effects(mutant, pirates.JORDANS_VERBS) for _ in range(rng.choice((0, 9, 60)))]
        if model is pirates.Track and table.get("gulf"):
            table["gulf"] = [_effects(mutant, verbs) for _ in range(rng.randint(0, 4))]


def random_powers(mutant):
    rng = mutant.rng
    verbs = rng.sample(Power.verbs(), rng.choice((2, len(Power.verbs()))))
    offers = 0
    for table, model in mutant.some(mutant.tables()):
        if "lasting" in model.model_fields:
            power = {
                (verb := rng.choice(verbs)): rng.choice(OCCASIONS)
                if verb == "when"
                else _value(rng, Power, verb)
            }
            if verb == "discount":
                power["on"] = rng.choice(get_args(Discounted))
            if verb in Power.modifiers["gives"]:
                power["gives"] = _effects(mutant, GAINS if verb == "when" else Effect.verbs(), least=1)
            offers += verb in ("trade_step", "raid_option")
            if verb not in ("trade_step", "raid_option") or offers < 10:
                put_first_valid(table, model, "lasting", [[power]])


def _value(rng, model, verb):
    values = (*rng.choice(((1,), (2,), (3,), (0, 1), (100, 50, 12))), True)
    extra = {"gives": [{"points": 1}]} if verb == "raid_option" or verb == "trade_step" else {}
    return next((value for value in values if is_valid(model, {verb: value} | extra)), 1)


def _effects(mutant, verbs, least=0, depth=0):
    count = max(least, mutant.rng.choice((0, 1, 1, 1, 2, 2) if depth else (0, 1, 1, 2, 2, 4)))
    effects = [_effect(mutant, verbs, depth) for _ in range(count)]
    return [effect if is_valid(Effect, effect) else {"points": 1} for effect in effects]


def _effect(mutant, verbs, depth):
    rng, verb = mutant.rng, mutant.rng.choice(list(verbs))
    if verb in ("either", "in_order"):
        inner = verbs if depth < 2 else GAINS
        return {verb: [_effects(mutant, inner, 1, depth + 1) for _ in range(rng.choice((2, 2, 4)))]}
    if verb == "collect":
        return {verb: rng.choice(("doubloons", "points"))}
    if verb == "place_market":
        own = [key for key, market in mutant.data["black_markets"].items() if "tile" not in market]
        return {verb: rng.choice(own)} if own else {"points": 1}
    effect = {verb: _value(rng, Effect, verb)}
    if verb in GAINS and rng.random() < 0.5:
        effect["per"] = rng.choice(COUNTERS)
        effect |= rng.choice(({}, {"every": rng.choice((2, 100))}, {"max": rng.choice((1, 100))}))
    if verb == "treasure":
        effect["kind"] = rng.choice(("gold", "emerald", "pearl", "any", "same", "die"))
    if verb == "attack":
        effect["where"] = rng.choice(("anywhere", "gulf"))
    if verb in Effect.modifiers["then"] and depth < 2:
        effect["then"] = _effects(mutant, verbs, 0, depth + 1)
    return effect


GAME_EDITS = {
    "havalandi": (odd_maps,) * 6,
    "pirates": (
        random_effects,
        random_effects,
        random_effects,
        random_powers,
        random_powers,
        odd_chart,
        odd_quests,
        odd_tracks,
    ),
    "topoum": (random_cards, random_cards, random_cards, random_cards, odd_field, odd_field, odd_deck_size),
}
