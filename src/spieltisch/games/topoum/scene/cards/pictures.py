"""Which picture a card gets."""

from spieltisch.games.topoum.pack.schema import CardType
from spieltisch.games.topoum.pack.vocabulary import Operation

DEFAULT_PICTURES: dict[Operation, str] = {
    "remove": "bayonet",
    "capture": "prisoner-of-war",
    "push": "stumble",
    "swap": "swap",
    "command": "orders",
    "step": "march",
    "go": "charge",
    "destroy": "dynamite",
    "lay-base": "dig",
    "lay-neutral": "trench",
    "replace": "claim",
    "stack": "watchtower",
    "turn": "sabotage",
    "reinforce": "reinforcements",
    "reporter": "war-reporter",
    "red-cross": "red-cross",
    "score": "medal",
    "drain": "psychological-warfare",
    "periscope": "periscope",
    "dispatch": "dispatch",
}
PICTURES = frozenset(DEFAULT_PICTURES.values()) | {
    "burst",
    "flamethrower",
    "collapse",
    "sniper",
    "grenade",
    "mortar",
    "tunnel",
    "leapfrog",
    "outpost",
}


def picture_of(card: CardType) -> str:
    return card.picture if card.picture in PICTURES else DEFAULT_PICTURES[card.effects[0].do]
