"""A user's agents, for `serve --bot`. They leave notes in the folder that the variable AGENT_NOTES names."""

import json
import os
import signal
import time
from pathlib import Path

OVERRUN = 0.5


def _note(name, line):
    with (Path(os.environ["AGENT_NOTES"]) / name).open("a") as notes:
        print(line, file=notes)


def first():
    return lambda state: state.actions()[0]


def only_topoum():
    return first()


only_topoum.games = ["Topoum"]


def only_chess():
    return first()


only_chess.games = ["chess"]


def slow_loading():
    time.sleep(2 * OVERRUN)
    _note("made", os.getpid())

    def choose(state):
        _note("seen", json.dumps(state.dump()))
        _note("chosen", state.moves()[-1])
        return state.moves()[-1]

    return choose


def raising():
    _note("made", os.getpid())

    def raise_error(state):
        raise ValueError("my secret weights")

    return raise_error


def broken():
    return lambda state: "fly away"


def slow():
    def sleep_for_ever(state):
        time.sleep(600)

    return sleep_for_ever


def uninterruptible():
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGALRM})
    return slow()


def exiting():
    return lambda state: os._exit(1)


def never_loading():
    _note("made", os.getpid())
    time.sleep(600)
