"""Which picture a card gets."""

from spieltisch.games.topoum.pack.schema import CardType
from spieltisch.games.topoum.pack.vocabulary import Operation

BY_OPERATION: dict[Operation, str] = {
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
MOTIFS = frozenset(BY_OPERATION.values()) | {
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


def motif(card: CardType) -> str:
    return card.picture if card.picture in MOTIFS else BY_OPERATION[card.effects[0].do]
