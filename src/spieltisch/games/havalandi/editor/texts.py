"""The translatable texts of the editor's scripts, which fill in the values in braces."""

from typing import Final

from spieltisch.core.i18n import N_, NP_, Translator

# By a hex's letter or digit in the pack. The colours are those of the roofs in the scene's `art/land.svg`.
GROUNDS: Final = {
    ".": NP_("ground", "Not painted"),
    "g": NP_("ground", "Gravel"),
    "m": NP_("ground", "Meadow"),
    "t": NP_("ground", "Tulips"),
    "s": NP_("ground", "Sand"),
    "0": NP_("ground", "Grey pavilion"),
    "1": NP_("ground", "Turquoise pavilion"),
    "2": NP_("ground", "Orange pavilion"),
    "3": NP_("ground", "Pink pavilion"),
    "4": NP_("ground", "Green pavilion"),
    "5": NP_("ground", "Brown pavilion"),
    "6": NP_("ground", "Navy pavilion"),
    "7": NP_("ground", "Golden pavilion"),
    "8": NP_("ground", "Lilac pavilion"),
    "9": NP_("ground", "Black pavilion"),
}

SENTENCES: Final = {
    "flag": N_("Flag"),
    "side": N_("Side {side}"),
    "house": N_("stand-in"),
    "owner": N_("yours"),
    "printed": N_("as printed"),
    "reported": N_("as reported"),
    "absent": N_("not in the pack"),
    "unfinished": N_("unfinished"),
    "ready": N_("This side is ready to play."),
    "players": N_("{players} players"),
    "seated": N_("enough sites"),
    "counts": N_("Sites: {sites} · Pavilions: {pavilions} · Flags: {flags}"),
    "seatsNobody": N_("There are too few sites for any number of players."),
    "noFleets": N_("No fleet can be launched: that takes gravel and some other terrain."),
    "brokenPath": N_("Some gravel is cut off from the path: {names}."),
    "sidesA": N_("Sides of the path: {count}. The published side A has 2."),
    "sidesB": N_("Sides of the path: {count}. The published side B has 3."),
    "noPavilions": N_("There are no pavilions."),
    "shutPavilions": N_("No site touches the pavilion on {names}, so nobody can earn its colour's bonus."),
    "lonePavilions": N_("The only pavilion of its colour, so it earns the bonus alone: {names}."),
    "noFlags": N_("There are no flags, so two players get no neutral balloons."),
    "doubtful": N_("Suggested, but not certain."),
    "fewExamples": N_("First paint one hex of each terrain, and one pavilion of each colour."),
    "nothingToGuess": N_("Every hex is painted. Choose “Start blank” to trace the photo afresh."),
    "noPhoto": N_("“{name}” is not a picture that this browser can read. Choose a JPEG, PNG or WebP file."),
    "heavyPhoto": N_("“{name}” is larger than {limit} MB. Choose a smaller copy of the photo."),
    "vastPhoto": N_("“{name}” has more than {limit} megapixels. Choose a smaller copy of the photo."),
    "tinyPhoto": N_("“{name}” is too small to trace. It needs at least {limit} pixels each way."),
    "unkeptPhoto": N_("This browser cannot store the photo, so it will be gone after a reload."),
    "flatFit": N_("The three outer rings are almost in a line. Put each on its own corner of the board."),
    "missedFit": N_("The net misses the hexes in the photo. Check the rings, and the hexes along an edge."),
    "badFit": N_("The net misses the hexes in the photo, so suggestions may be wrong. Choose “Fit again”."),
}

PLURALS: Final = {
    "unpainted": (N_("1 hex is not painted yet: {names}"), N_("{count} hexes are not painted yet: {names}")),
    "strayFlags": (N_("The flag on {names} is on no site."), N_("{count} flags are on no site: {names}")),
    "doubts": (
        N_("1 suggestion is in doubt. Paint it to settle it: {names}"),
        N_("{count} suggestions are in doubt. Paint them to settle them: {names}"),
    ),
    "missing": (N_("1 site short"), N_("{count} sites short")),
    "guessed": (
        N_("1 hex suggested. Compare it with the photo."),
        N_("{count} hexes suggested, with “?” where unsure. Paint over mistakes, then suggest again."),
    ),
}


def script_texts(_: Translator) -> dict[str, str | list[str]]:
    return {
        **{f"ground-{ground}": _.pgettext("ground", name) for ground, name in GROUNDS.items()},
        **{key: _(sentence) for key, sentence in SENTENCES.items()},
        **{key: [_(form) for form in forms] for key, forms in PLURALS.items()},
    }
