"""How each kind of move is written in a list of moves."""

from spieltisch.core.i18n import N_

NAMES = N_(
    "Rows are lettered A to I from the top, and hexes count from 1 at the left. The centre is E5. Cards "
    "go by their key, as in the pack’s workbook."
)
ROWS = (
    (("type burst",), N_("A type of card in the deck, at set-up")),
    (("base E4",), N_("Lay a base at set-up")),
    (("draw dig", "draw peace"), N_("A card that is drawn, for the row or a hand")),
    (("release 1", "ransom 1"), N_("Take a mole back, free or for points. Here seats count from 0")),
    (("enter E3", "step E3 E4", "pass"), N_("Bring in a mole, move one, or pass")),
    (
        ("play dig", "take 1", "turn"),
        N_("A card from the hand or from this place in the row, or turn the tile"),
    ),
    (
        ("at E6", "use", "skip"),
        N_("Aim the card’s next effect, use one that needs no aim, or waive the rest"),
    ),
    (("copy 2",), N_("Borrow the card at this place in the row")),
    (("ice B2",), N_("Pick up ice instead of using the card")),
    (("end",), N_("Move no further mole")),
)
