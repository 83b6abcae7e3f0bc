"""The form that scores a game played on cardboard."""

from spieltisch.core.score_pad import ScorePad


class HavalandiScorePad(ScorePad):
    pass
