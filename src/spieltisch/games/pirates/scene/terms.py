"""Names and short texts that several parts of the table use."""

from spieltisch.core.i18n import N_, Translator

TREASURES = {"gold": N_("Gold"), "emerald": N_("Emerald"), "pearl": N_("Pearl")}
ISLANDS = {"gold": N_("Gold Island"), "emerald": N_("Emerald Island"), "pearl": N_("Pearl Island")}
DICE = {"gold": N_("Yellow die"), "emerald": N_("Green die"), "pearl": N_("White die")}
HARBOURS = {"start": N_("Start"), "gulf": N_("Gulf"), "maracaibo": N_("Maracaibo")}


def steps(_: Translator, count: int) -> str:
    return _.ngettext("%(num)d step", "%(num)d steps", count)


def cards_left(_: Translator, count: int) -> str:
    return _.ngettext("%(num)d card left.", "%(num)d cards left.", count)


def join_lines(*parts: str) -> str:
    """Join the parts that are not empty, one to a line."""
    return "\n".join(filter(None, parts))
