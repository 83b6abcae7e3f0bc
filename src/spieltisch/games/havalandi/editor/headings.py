"""The headings of Havalandi's workbook, marked for the catalogue.

A workbook makes them from the pack's keys, and looks each one up in the catalogue of the game's editor.
"""

from spieltisch.core.i18n import N_

HEADINGS = (N_("Boards"), N_("Pavilion bonus"), N_("Flags"), N_("Map"))
