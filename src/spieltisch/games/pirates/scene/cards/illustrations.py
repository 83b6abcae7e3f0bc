"""Chooses a component's illustration, which is a motif in front of a backdrop."""

import zlib

MOTIFS_BY_KIND = {
    "crew": (
        *("sailor", "officer", "gunner", "cook", "navigator", "digger", "merchant"),
        *("hostess", "lady", "diver", "spy", "monkey", "parrot"),
    ),
    "equipment": (
        *("cannon", "compass", "map", "spyglass", "chest", "sabre"),
        *("shovel", "barrel", "anchor", "lantern", "scales"),
    ),
    "ship": ("sloop", "brig", "galleon"),
    "location": ("harbour", "jungle", "cove", "town", "tavern", "reef"),
    "residence": ("manor", "tower", "plantation", "lighthouse"),
    "fort": ("fort",),
}
MOTIFS = (*(motif for motifs in MOTIFS_BY_KIND.values() for motif in motifs), "ghost-ship")
FIGUREHEADS = (
    *("mermaid", "dragon", "harpy", "whale", "lion", "sea-serpent", "poseidon", "kraken"),
    *("eagle", "nautilus", "skull", "unicorn", "ram", "swordfish", "queen", "cannon"),
)
COMMANDERS = (
    *("kraken-khan", "ravaging-rajesh", "iron-ingrid", "gemma-grimm", "dabora-des", "looting-lanister"),
    *(
        "vicious-viviana",
        "escarlata-ebuto",
        "fearsome-feng",
        "flintlock-frank",
        "sour-seraphina",
        "victor-vile",
    ),
)
BACKDROPS = {
    **dict.fromkeys(MOTIFS_BY_KIND["crew"], ("deck", "beach", "dusk-deck")),
    **dict.fromkeys(MOTIFS_BY_KIND["equipment"], ("hold", "cabin")),
    **dict.fromkeys(
        (*MOTIFS_BY_KIND["ship"], *MOTIFS_BY_KIND["location"], *MOTIFS_BY_KIND["residence"], "fort"),
        ("day", "dusk"),
    ),
    "ghost-ship": ("night",),
    "tavern": ("night",),
}


def layers(kind: str, key: str, picture: str) -> tuple[str, ...]:
    """The SVG ids of a component's backdrop and motif.

    The motif is the one that `picture` or `key` names. The backdrop, and the motif if neither names one,
    follow from a checksum of `key`, so that cards vary and yet always look the same.
    """
    checksum = zlib.crc32(key.encode())

    def choose(known: tuple[str, ...], fitting: tuple[str, ...]) -> str:
        return next((word for word in (picture, key) if word in known), fitting[checksum % len(fitting)])

    if kind == "figurehead":
        return ("pf-b-prow", f"pf-f-{choose(FIGUREHEADS, FIGUREHEADS)}")
    if kind == "commander":
        return (f"pf-c-{choose(COMMANDERS, COMMANDERS)}",)
    motif = choose(MOTIFS, MOTIFS_BY_KIND[kind])
    backdrops = BACKDROPS[motif]
    return (f"pf-b-{backdrops[checksum // 16 % len(backdrops)]}", f"pf-m-{motif}")
