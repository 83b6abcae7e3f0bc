"""The form that scores a game played on cardboard."""


class ScorePad:
    pass
