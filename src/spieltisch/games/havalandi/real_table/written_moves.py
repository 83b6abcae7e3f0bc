"""How each kind of move is written in a list of moves."""

from spieltisch.core.i18n import N_

NAMES = N_("Rows are lettered from the top, and hexes count from 1 at the left.")
ROWS = (
    (("card edge",), N_("An end card, twice at set-up")),
    (("roll 4",), N_("The roll of the die")),
    (("place C2",), N_("Lay out a balloon")),
    (("wind C2", "share C2", "neighbour C3"), N_("Use a special balloon")),
    (("leave neighbour",), N_("Leave the Neighbour on the ground, and start the fleet without it")),
    (("drift",), N_("Place nothing, where only a special balloon would fit")),
    (("lift C3", "launch"), N_("Add a balloon to the fleet, and send the fleet up")),
    (("launch all",), N_("Send up all balloons that are joined to the new one")),
    (("stay",), N_("End the turn without a launch")),
)
