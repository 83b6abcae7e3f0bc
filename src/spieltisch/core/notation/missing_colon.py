"""Recognise a line whose name runs into its first value, as in "Cook cost 4"."""

import re
from itertools import pairwise

from spieltisch.core.notation import messages
from spieltisch.core.notation.grammar import Shape
from spieltisch.core.notation.parser import Parser, References
from spieltisch.core.notation.scanner import Mistake
from spieltisch.core.notation.words import letters

LONGEST_NAME = 8
"""In tokens."""
_SEPARATOR = re.compile(r"[,;\n]|$")


def missing_colon(shape: Shape, parser: Parser, references: References) -> Mistake | None:
    """What to report in place of the parser's first mistake, if that lies in a name without a colon."""
    text, tokens, mistake = parser.text, parser.tokens, parser.mistakes[0]

    def is_readable(line: str, start: int) -> bool:
        """Whether the line holds a value from `start` to the next separator."""
        separator = _SEPARATOR.search(line, start)
        assert separator
        trial = Parser(line[: separator.start()], references, start)
        return bool(trial.component(shape)) and not trial.mistakes

    # A misspelt word is likelier than a name, unless its correction only drops words.
    wrong = text[mistake.start : mistake.end]
    drops_words = any(letters(word) == letters(mistake.guess) for word in wrong.split())
    corrected = text[: mistake.start] + mistake.guess + text[mistake.end :]
    if mistake.guess and not drops_words and is_readable(corrected, 0):
        return None
    for last, following in pairwise(tokens[: LONGEST_NAME + 1]):
        if last.kind not in ("word", "quoted") and last.folded != "/":
            break
        if mistake.start < last.end and is_readable(text, following.start):
            start, end = tokens[0].start, last.end
            message = messages.NEEDS_COLON(name=parser.shown((start, end)))
            return Mistake(start, end, message, f"{text[start:end]}:")
    return None
