"""All that differs between the revisions of the rules."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64


@final
@dataclass(frozen=True)
class Revision:
    # C11: a treasure on a commander's space, such as Iron Ingrid's, may be left on the track.
    commanders_spaces_are_hideout: bool
    # C11: the only step of an exploration may be given up for a reward, such as Flintlock Frank's cannon.
    last_step_may_be_traded: bool
    # C9: a track space pays at most twice in a turn. Otherwise only an endless chain is cut short.
    space_pays_twice_a_turn: bool
    # C7: in Maracaibo an attack waits for the other effects. Otherwise the player orders them all.
    maracaibo_attack_is_last: bool
    # M17: in solo the player has the first turn of every round. Otherwise the next seat has it.
    player_opens_solo_rounds: bool
    # M20: in solo the log says that the player collects income. Otherwise it says that everyone does.
    log_names_solo_income: bool
    # M22: a die picks Jordan's figurehead and Residence. Otherwise he has fixed preferences.
    jordan_picks_by_die: bool
    # How many of the codes in `Step` are in use. Observations have a column for each.
    step_kinds: i64


REVISIONS: Final = {
    1: Revision(
        commanders_spaces_are_hideout=True,
        last_step_may_be_traded=False,
        space_pays_twice_a_turn=True,
        maracaibo_attack_is_last=False,
        player_opens_solo_rounds=False,
        log_names_solo_income=False,
        jordan_picks_by_die=False,
        step_kinds=67,
    ),
    2: Revision(
        commanders_spaces_are_hideout=False,
        last_step_may_be_traded=True,
        space_pays_twice_a_turn=False,
        maracaibo_attack_is_last=True,
        player_opens_solo_rounds=True,
        log_names_solo_income=True,
        jordan_picks_by_die=True,
        step_kinds=70,
    ),
}
