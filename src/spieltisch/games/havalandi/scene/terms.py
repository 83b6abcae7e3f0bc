"""The translatable names of terrains, pavilions, special balloons and end cards."""

from typing import Final, NamedTuple

from spieltisch.core.i18n import N_, Translator

TERRAINS: Final = {
    "gravel": N_("Gravel path"),
    "meadow": N_("Meadow"),
    "tulips": N_("Tulip field"),
    "sand": N_("Sand"),
    "pavilion": N_("Pavilion"),
}
ON_TERRAIN: Final = {
    "gravel": N_("on the gravel path"),
    "meadow": N_("in the meadow"),
    "tulips": N_("among the tulips"),
    "sand": N_("on the sand"),
}
# By a pavilion's digit in the pack. They name the colours of the roofs in `art/land.svg`.
PAVILIONS_OF_COLOUR: Final = (
    N_("grey pavilions"),
    N_("turquoise pavilions"),
    N_("orange pavilions"),
    N_("pink pavilions"),
    N_("green pavilions"),
    N_("brown pavilions"),
    N_("navy pavilions"),
    N_("golden pavilions"),
    N_("lilac pavilions"),
    N_("black pavilions"),
)


class Term(NamedTuple):
    name: str
    text: str


SPECIALS: Final = {
    "wind": Term(N_("Wind"), N_("Instead of a balloon: on any free site.")),
    "share": Term(N_("Share"), N_("Instead of a balloon: on a rival's site in sight.")),
    "neighbour": Term(N_("Neighbour"), N_("After an ordinary balloon: on a free site beside it.")),
}
CARDS: Final = {
    "edge": Term(N_("On the edge"), N_("1 point for each launched balloon on the edge of the board.")),
    "bridge": Term(N_("Bridge"), N_("Link two edges: 1 point for each balloon on the shortest route.")),
    "pavilions": Term(N_("Pavilion tour"), N_("8 points if your joined balloons touch four pavilions.")),
    "fleet": Term(N_("Grand fleet"), N_("1 point for each balloon in your largest launched cluster.")),
    "gravel": Term(N_("Over the path"), N_("1 point for each launched balloon on gravel.")),
    "majority": Term(N_("Full sky"), N_("Most launched balloons: 8 points. Second of 3 or 4 players: 4.")),
    "solitude": Term(N_("Solitude"), N_("1 point for each balloon that touches no rival balloon.")),
}


def points_text(_: Translator, count: int) -> str:
    return _.ngettext("%(num)d point", "%(num)d points", count)


def sum_text(parts: list[int]) -> str:
    return "\N{NO-BREAK SPACE}+\N{NO-BREAK SPACE}".join(map(str, parts))
