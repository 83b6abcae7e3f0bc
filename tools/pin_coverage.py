"""What pinned games have to use between them, and what one game uses, as labels such as `forts palisade`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spieltisch import Event, Game

Data = dict[str, Any]

EVENT_KINDS = {
    "havalandi": "card drift end-card group launch pavilion pavilion-bonus place roll",
    "pirates": """
        activate attack auction auction-pass black-market blind-quest board-dealt build bury buy buy-rum
        cannons choose-commander commander commander-chosen cube doubloons explore figurehead final
        find-treasure fire follow fort-beaten fort-holds go-back jordan-card jordan-level jordan-raid
        jordan-target jordan-upgrade keep-quest leave-treasure play-quest points quest quest-drawn quest-kept
        raid ram refill refresh reroll roll round-ends rum sail show-quest spend stow swords toll trade-step
        treasure trigger turn upgrade visit
    """,
    "topoum": """
        capture copy destroy discard drain draw drawn enter ice lay line majority move pass peace periscope
        play push ransom ransom-paid refill remove report retreat score sets step swap take truce truce-drawn
        turn turn-starts visitor
    """,
}
# After its first word, these make a move another verb: `buy 2c with rum` is not `buy 2c`.
QUALIFIERS = {"all", "doubloons", "loose", "peace", "points", "rum", "spare", "truce", "with"}
# With these verbs each move names a component, so every one of them has to be made.
COMPONENT_VERBS = {"bury", "half", "reveal", "spend", "stow", "trade", "upgrade"}
# Pirates: for a kind of event, the part of the pack that it uses and the fact that names the component.
PIRATES_USES = {
    "buy": ("improvements", "card"),
    "build": ("residences", "card"),
    "sail": ("locations", "card"),
    "figurehead": ("figureheads", "figurehead"),
    "show-quest": ("quests", "quest"),
    "fort-beaten": ("forts", "fort"),
    "trigger": ("black_markets", "market"),
}


def option_values(schema: Data, pack: Data) -> dict[str, list[Any]]:
    """The values of each option. An empty list stands for any list of components."""
    values = {name: _schema_values(option) for name, option in schema["properties"].items()}
    values["players"] = [1, 2, 3, 4] if pack["game"] == "pirates" else [2, 3, 4]
    if pack["game"] == "pirates":
        hard_cards = [card for card in pack["jordan"]["cards"].values() if card["letter"] == "B"]
        values["difficulty"] = list(range(len(hard_cards) + 1))
    if pack["game"] == "topoum":
        values["deck"] += pack["presets"]
    return values


def listed_components(schema: Data, pack: Data) -> list[str]:
    """What an option that takes a list chooses from: Havalandi's end cards, or Topoum's card types."""
    if pack["game"] == "havalandi":
        return list(schema["properties"]["cards"]["anyOf"][0]["items"]["enum"])
    return list(pack.get("types", ()))


def required(schema: Data, pack: Data, texts: Iterable[str]) -> set[str]:
    """`schema` is the JSON schema of the options, and `texts` are all the moves of the game."""
    labels = {f"event {kind}" for kind in EVENT_KINDS[pack["game"]].split()}
    labels |= {_move_label(text) for text in texts}
    labels |= {f"card {key}" for key in listed_components(schema, pack)}
    for name, values in option_values(schema, pack).items():
        labels |= {_option_label(name, value) for value in values}
    if pack["game"] == "pirates":
        labels |= {f"{part} {key}" for part, _ in PIRATES_USES.values() for key in pack[part]}
        for board in pack["commanders"]:
            labels |= {f"front {board}", f"back {board}"}
            labels |= {f"scroll {board}-{number}" for number in range(1, 7)}
            labels |= {f"row bonus {board}-{number}" for number in range(1, 4)}
    return labels


def used(game: Game, moves: Sequence[str]) -> set[str]:
    """The labels of `required` that these moves use, and finer ones that tell cases of one rule apart."""
    options, pack, state = game.options, game.pack, game.start()
    if game.name == "pirates" and not (game.players == 1 and options["commanders"]):
        del options["jordan_forts"]  # It has no effect here.
    labels = {_option_label(name, value) for name, value in options.items()}
    labels |= {f"{label} for {game.players}" for label in labels if label.endswith(("True", "False"))}
    for move, following in zip(moves, [*moves[1:], ""], strict=True):
        labels.add(_move_label(move))
        for event in state.narrate(move):
            labels.update(_event_labels(event))
            if game.name == "pirates":
                labels.update(_pirates_labels(event, pack) if event.seat < game.players else ())
            elif _takes_effect(event, following):
                labels.add(f"card {event.facts['card']}")
    return labels | {f"{label} for {game.players}" for label in labels if label.startswith("card ")}


def _schema_values(option: Data) -> list[Any]:
    if "anyOf" in option:
        return [value for each in option["anyOf"] for value in _schema_values(each)]
    by_type: dict[str, list[Any]] = {"boolean": [False, True], "null": [None], "array": [[]]}
    return list(option.get("enum", by_type.get(option["type"], [])))


def _option_label(name: str, value: object) -> str:
    return f"option {name} {'list' if isinstance(value, list) else value}"


def _move_label(move: str) -> str:
    verb, *rest = move.split()
    if verb not in COMPONENT_VERBS:
        rest = [word for word in rest if word in QUALIFIERS and verb != "do"]
    return " ".join(["move", verb, *rest])


def _event_labels(event: Event) -> Iterator[str]:
    yield f"event {event.kind}"
    yield f"event {event.kind} from {event.source}, scoring {event.points != 0}"
    for name, fact in event.facts.items():
        if fact is None or isinstance(fact, bool) or name in ("target", "level"):
            yield f"event {event.kind} with {name} {fact}"


def _takes_effect(event: Event, following_move: str) -> bool:
    """Whether an end card of Havalandi scores here, or a card of Topoum is played and not waived."""
    if event.kind in ("play", "take"):
        return following_move.startswith(("at ", "use", "copy "))
    return event.kind == "end-card" and event.points > 0


def _pirates_labels(event: Event, pack: Data) -> Iterator[str]:
    """A quest counts where its condition is met. What Jordan takes is not passed in: he never uses it."""
    if event.kind in PIRATES_USES and event.facts.get("met", True):
        part, fact = PIRATES_USES[event.kind]
        if event.facts[fact] in pack[part]:
            yield f"{part} {event.facts[fact]}"
    elif event.kind == "commander":
        yield from (f"{side} {board}" for side, board in event.facts.items())
    elif event.kind == "activate":
        yield f"scroll {event.facts['scroll']}"
        if event.facts["row"]:
            board, _, number = event.facts["scroll"].rpartition("-")
            yield f"row bonus {board}-{(int(number) + 1) // 2}"
