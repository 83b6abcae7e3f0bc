"""Measures the table page at each decision of a game, against the targets in docs/table.md."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tests.browser.chromium import FINISH_ANIMATIONS, without_pixels
from tests.browser.playing import MOST_CLICKS, READY, click_once, tap_once, until

MEASURE = Path(__file__).with_name("measure_table.js").read_text("utf-8").rstrip().removesuffix(";")
# Waits for the table, and gives the measures of the decision that it shows, if it shows one.
NEXT_DECISION = f"""() => {{
    if (!document.querySelector("{READY}")) return null;
    if (document.querySelector("#curtain, #show-ending")) return {{seen: null}};
    ({FINISH_ANIMATIONS})();
    return {{seen: (\n{MEASURE})()}};
}}"""
MOST_HIDDEN = 0.05
MOST_SMALL = 0.05


@dataclass
class Measurements:
    looking_picks: tuple[str, ...] = ()
    """How the picks begin that only show something, such as a rival's boards, and so are no choices."""
    decisions: int = 0
    letters: int = 0
    small_letters: int = 0
    small_texts: Counter = field(default_factory=Counter)
    hidden: list = field(default_factory=list)
    """For each decision with a choice out of sight or covered: its prompt and those choices."""

    def take(self, seen):
        """Add the measures of a decision, and assert what must hold at every one."""
        prompt = seen["prompt"]
        assert not seen["scrolls"], f"The page scrolls at: {prompt}"
        assert not seen["always_hidden"], (prompt, seen["always_hidden"])
        assert not seen["small_targets"], (prompt, seen["small_targets"])
        self.decisions += 1
        self.letters += seen["letters"]
        self.small_letters += seen["small_letters"]
        self.small_texts.update(seen["small_texts"])
        looking = tuple(f"pick {start}" for start in self.looking_picks)
        if hidden := [choice for choice in seen["hidden_choices"] if not choice.startswith(looking)]:
            self.hidden.append((prompt, hidden))

    def __str__(self):
        return (
            f"{self.decisions} decisions, {len(self.hidden) / self.decisions:.1%} with a hidden choice, "
            f"{self.small_letters / self.letters:.1%} of letters under 11 px"
        )

    def assert_on_target(self):
        assert len(self.hidden) <= MOST_HIDDEN * self.decisions, (str(self), self.hidden[:10])
        assert self.small_letters <= MOST_SMALL * self.letters, (str(self), self.small_texts.most_common(20))


def play_and_measure(page, rng, *, touch, looking_picks=(), most_decisions=MOST_CLICKS):
    """Play a shared screen's game to its end, or for so many decisions, and measure each of them."""
    measurements = Measurements(looking_picks)
    with without_pixels(page):
        for _ in range(MOST_CLICKS):
            if seen := until(page, NEXT_DECISION)["seen"]:
                measurements.take(seen)
            if (
                measurements.decisions == most_decisions
                or (tap_once if touch else click_once)(page, rng)["over"]
            ):
                return measurements
    raise AssertionError(f"The game has not ended after {MOST_CLICKS} clicks.")
