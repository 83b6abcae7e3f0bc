"""Step through the tokens of a line, and remember which words were looked for where."""

import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from spieltisch.core.errors import KeyPath, strip_controls
from spieltisch.core.i18n import Message, joined
from spieltisch.core.notation import messages
from spieltisch.core.notation.words import (
    AND,
    FILLERS,
    QUOTED,
    Lexicon,
    Meaning,
    Token,
    Word,
    WordList,
    letters,
    tokens_of,
    unquoted,
)

Span = tuple[int, int]
Result = TypeVar("Result")

MOST_CHOICES = 12
LONGEST_WORD = 3
"""In tokens, for a suggestion."""
LONGEST_SHOWN = 40
LIKENESS = 0.66
MOST_DIGITS = 12
_TEXT = re.compile(rf"{QUOTED}|[^\s,;()\"]+")


class Mistake(NamedTuple):
    """`text[start:end]` is wrong. The span is empty where something is missing."""

    start: int
    end: int
    message: Message
    guess: str = ""
    """The nearest word, which can take the span's place."""
    path: KeyPath = ()
    """Where it lies in the value, if the text could be read that far."""


class NoMatch(Exception):
    """The token at this index cannot be read. A message is made from what was looked for there."""

    def __init__(self, at: int, message: Message | None = None, span: Span | None = None) -> None:
        self.at, self.message, self.span = at, message, span


class Scanner:
    def __init__(self, text: str, start: int = 0) -> None:
        self.text, self.tokens, self.at = text, tokens_of(text, start), 0
        self._looked_for: dict[int, list[tuple[Lexicon[object], Callable[..., bool] | None]]] = defaultdict(
            list
        )

    @property
    def token(self) -> Token:
        return self.tokens[self.at]

    def span_from(self, first: int) -> Span:
        start = self.tokens[first].start
        return start, self.tokens[self.at - 1].end if self.at > first else start

    def shown(self, span: Span) -> str:
        return strip_controls(self.text[span[0] : span[1]][:LONGEST_SHOWN])

    def word(
        self, lexicon: Lexicon[Meaning], offered: Callable[[Meaning], bool] | None = None
    ) -> Meaning | None:
        """Read a word of the lexicon if one comes next. `offered` narrows what is suggested here."""
        at = self.at
        for _ in range(3):
            self._looked_for[at].append((lexicon, offered))  # type: ignore[arg-type]
            if found := lexicon.find(self.tokens, at):
                meaning, self.at = found
                return meaning
            if not (filler := FILLERS.find(self.tokens, at)):
                break
            at = filler[1]
        return None

    def skip(self, lexicon: Lexicon[bool]) -> bool:
        """Pass over a word that is never suggested."""
        if found := lexicon.find(self.tokens, self.at):
            self.at = found[1]
        return bool(found)

    def sign(self, signs: str) -> bool:
        found = self.token.kind == "sign" and self.token.folded in signs
        self.at += found
        return found

    def number(self) -> int | None:
        if self.token.kind != "number":
            return None
        digits = self.token.folded.replace("−", "-").replace("–", "-")
        self.at += 1
        return int(digits) if len(digits) <= MOST_DIGITS else 10**MOST_DIGITS

    def plain_text(self) -> str | None:
        """Read up to the next space or separator, or what stands in quotes."""
        found = _TEXT.match(self.text, self.token.start)
        while found and self.token.start < found.end():
            self.at += 1
        return unquoted(found[0]) if found else None

    def semicolon(self) -> bool:
        """A line break counts as one, and so does the full stop of a sentence."""
        return self.sign(";\n") or (
            not self.text[self.token.end : self.token.end + 1].strip() and self.sign(".")
        )

    def comma(self) -> bool:
        return self.sign(",+&") or self.skip(AND)

    def at_close(self) -> bool:
        return self.token.kind == "end" or self.token.folded == ")"

    def at_separator(self) -> bool:
        at = self.at
        found = self.at_close() or self.token.folded.startswith("+") or self.semicolon() or self.comma()
        self.at = at
        return found

    def no_match(self) -> NoMatch:
        """For the token after any fillers, where the word that was looked for would stand."""
        at = self.at
        while at + 1 in self._looked_for and FILLERS.find(self.tokens, at):
            at += 1
        return NoMatch(at)

    def longest(self, attempts: Iterable[Callable[[], Result]]) -> list[Result]:
        """Try each from here, and return the results of those that read farthest, in their order."""
        start, results, failures = self.at, [], []
        for attempt in attempts:
            self.at = start
            try:
                results.append((attempt(), self.at))
            except NoMatch as failure:
                failures.append(failure)
        self.at = max((end for _, end in results), default=start)
        worst = max(failures, key=lambda failure: failure.at, default=None)
        if worst and (not results or worst.at > self.at):
            raise worst
        return [result for result, end in results if end == self.at]

    def expected(self, at: int) -> list[Word]:
        words = (
            word
            for lexicon, offered in self._looked_for.get(at, ())
            for word, meaning in lexicon.entries
            if offered is None or offered(meaning)
        )
        return list(dict.fromkeys(words))

    def mistake(self, failure: NoMatch) -> Mistake:
        token, words = self.tokens[failure.at], self.expected(failure.at)
        span = failure.span or (token.start, token.end)
        if failure.message:
            return Mistake(*span, failure.message)
        if token.kind == "word" and (nearest := self._nearest(failure.at)):
            span, guess = nearest
            advice = messages.DID_YOU_MEAN(guess=guess)
            return Mistake(*span, joined(messages.DOES_NOT_FIT(text=self.shown(span)), advice), guess)
        choice = messages.CHOOSE_FROM(words=WordList(words)) if 0 < len(words) <= MOST_CHOICES else None
        if failure.at and (token.kind == "end" or token.folded in ",;\n"):
            before = self.tokens[failure.at - 1]
            unfinished = messages.UNFINISHED(text=self.shown((before.start, before.end)))
            return Mistake(before.end, before.end, joined(unfinished, choice))
        return Mistake(*span, joined(messages.DOES_NOT_FIT(text=self.shown(span)), choice))

    def _nearest(self, at: int) -> tuple[Span, str] | None:
        """The likeliest spelling for some words around this token, and their span."""
        best: tuple[float, Span, str] | None = None
        for first in range(max(0, at - 1), at + 1):
            spellings = {
                letters(each): each for word in self.expected(first) for each in word.every_spelling()
            }
            for last in range(at, first + LONGEST_WORD):
                run: Sequence[Token] = self.tokens[first : last + 1]
                if any(token.kind != "word" for token in run):
                    break
                typed = "".join(token.folded for token in run)[:LONGEST_SHOWN]
                # With the word before it, only a longer word is a correction: "per buried gould".
                least = LIKENESS if first == at else 0.85
                for close in difflib.get_close_matches(typed, spellings, 1, least):
                    score = difflib.SequenceMatcher(None, typed, close).ratio()
                    if close != run[0].folded and (best is None or score > best[0]):
                        best = score, (run[0].start, run[-1].end), spellings[close]
        return best[1:] if best else None
