"""Split a text into tokens, and find words in them whatever their letter case, ending and spacing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from spieltisch.core.i18n import LANGUAGES

Meaning = TypeVar("Meaning")

QUOTED = r'"(?:[^"]|"")*+"|[“„][^“”„]*+[“”]'
_TOKEN = re.compile(
    rf"(?P<quoted>{QUOTED})"
    r"|(?P<number>(?:(?<![^\W_])[-−–]|\+)?[0-9]+)"
    r"|(?P<word>(?:[^\W\d_]|[\u0300-\u036f\u00ad])+)"
    r"|(?P<sign>\n|[^\s_'’\u200b\ufeff-])"
)
SHORTEST_STEM = 4


class Token(NamedTuple):
    kind: str
    """`quoted`, `number`, `word`, `sign`, or `end` for the one after the last."""
    start: int
    end: int
    folded: str


def tokens_of(text: str, start: int = 0) -> list[Token]:
    found = (
        Token(str(each.lastgroup), *each.span(), folded(each[0])) for each in _TOKEN.finditer(text, start)
    )
    return [*found, Token("end", len(text), len(text), "")]


def folded(text: str) -> str:
    """Without letter case and accents, and with "ae" like "ä"."""
    plain = re.sub(r"[\u0300-\u036f\u00ad]", "", unicodedata.normalize("NFD", text.casefold()))
    return re.sub(r"(?<=[aou])e", "", plain)


def letters(text: str) -> str:
    """A spelling's folded tokens, without what stands between them."""
    return "".join(_parts(text))


def unquoted(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _parts(text: str) -> list[str]:
    return [token.folded for token in tokens_of(text) if token.kind in ("word", "number")]


def _stem(word: str) -> str:
    """Without the endings of English and German plurals and adjectives."""
    word = word.removesuffix("s") if len(word) >= SHORTEST_STEM else word
    return word[:SHORTEST_STEM] + word[SHORTEST_STEM:].rstrip("ensr")


def _stem_keys(parts: Sequence[str]) -> list[str]:
    """The stem of each part, and that of all as one word, unless this would swallow the last part."""
    whole = "".join(parts)
    keys = ["".join(map(_stem, parts))]
    return [*keys, _stem(whole)] if parts and len(_stem(whole)) > len(whole) - len(parts[-1]) else keys


@dataclass(frozen=True, eq=False)
class Word:
    """A key, keyword or effect, as each language spells it."""

    spellings: Mapping[str, Sequence[str]]
    """By language. The first is the one that is written."""
    plurals: Mapping[str, str]
    meanings: Mapping[str, str]
    also: Sequence[str] = ()
    """Spellings that are read where no word of the notation has them: its key and its labels."""
    number_first: bool = False
    leading: bool = False

    @classmethod
    def spelt(
        cls, entry: Sequence[str], meanings: Mapping[str, str] | None = None, also: Sequence[str] = ()
    ) -> "Word":
        """From an entry of `ComponentEditor.words`."""
        spellings, plurals = {}, {}
        for language, text in zip(LANGUAGES, entry, strict=True):
            first, *others = (each.strip("#… ") for each in text.split(","))
            forms = first.split("/")
            spellings[language], plurals[language] = [*forms, *others], forms[-1]
        return cls(spellings, plurals, meanings or {}, also, entry[0].startswith("#"), "…" in entry[0])

    def said_in(self, language: str, count: int = 1) -> str:
        language = language if language in LANGUAGES else LANGUAGES[0]
        return self.spellings[language][0] if count == 1 else self.plurals[language]

    def every_spelling(self) -> Iterator[str]:
        return (each for spellings in self.spellings.values() for each in spellings)

    def __str__(self) -> str:
        return self.said_in(LANGUAGES[0])


@dataclass(frozen=True)
class WordList:
    """Words as the value of a message."""

    words: Sequence[Word]

    def said_in(self, language: str) -> str:
        return ", ".join(dict.fromkeys(word.said_in(language) for word in self.words))

    def __str__(self) -> str:
        return self.said_in(LANGUAGES[0])


class Lexicon(Generic[Meaning]):
    """The words that can stand in one place, each with what it means there."""

    def __init__(self, entries: Iterable[tuple[Word, Meaning]]) -> None:
        self.entries = list(entries)
        self._exact: dict[str, Meaning] = {}
        self._stems: dict[str, Meaning] = {}
        own = [(each, meaning) for word, meaning in self.entries for each in word.every_spelling()]
        others = [(each, meaning) for word, meaning in self.entries for each in word.also]
        self._most_tokens = 0
        for spelling, meaning in own + others:
            parts = _parts(spelling)
            self._most_tokens = max(self._most_tokens, len(parts) + 1)
            self._exact.setdefault("".join(parts), meaning)
            for key in _stem_keys(parts):
                self._stems.setdefault(key, meaning)

    def find(self, tokens: Sequence[Token], at: int) -> tuple[Meaning, int] | None:
        """The meaning of the longest word that begins at this token, and the index of the token after it."""
        parts: list[str] = []
        for token in tokens[at : at + self._most_tokens]:
            if token.kind not in ("word", "number"):
                break
            parts.append(token.folded)
        while parts:
            if (key := "".join(parts)) in self._exact:
                return self._exact[key], at + len(parts)
            for key in _stem_keys(parts):
                if key in self._stems:
                    return self._stems[key], at + len(parts)
            parts.pop()
        return None


def _plain(english: str, german: str) -> Lexicon[bool]:
    return Lexicon([(Word.spelt((english, german)), True)])


YES, NO = Word.spelt(("yes, true, x, 1", "ja, wahr")), Word.spelt(("no, false, 0", "nein, falsch"))
TRUTH = Lexicon([(YES, True), (NO, False)])
NOTHING = _plain("none, nothing", "keine, nichts")
AND = _plain("and then, and, then", "und dann, und, dann")
FOR = _plain("for", "für")
FILLERS = _plain("a, an, the, gain, get, take, either, on", "ein, eine, einen, erhalte, nimm, entweder, auf")
"""Words that are passed over where they mean nothing."""
