"""Find the lines of a pack's file on which its mistakes stand. `tomllib` keeps no positions."""

import contextlib
import re
from collections import Counter, deque
from collections.abc import Iterator

from spieltisch.core import messages
from spieltisch.core.errors import BadPack, KeyPath, ValidationIssue
from spieltisch.core.i18n import Message, joined
from spieltisch.core.packs.parsing import STRING_OR_COMMENT

TOKEN = re.compile(rf"{STRING_OR_COMMENT.pattern}|[][{{}}=,.\n]|[\w:+-]+", re.DOTALL)


@contextlib.contextmanager
def naming_lines(text: str, what: str) -> Iterator[None]:
    """Add their lines to the mistakes of a `BadPack` from the `with` block. `text` must be valid TOML."""
    try:
        yield
    except BadPack as failure:
        if not any(mistake.path for mistake in failure.mistakes):
            raise
        lines = _Scanner(text).lines()
        mistakes = [_with_line(mistake, lines) for mistake in failure.mistakes]
        raise BadPack.listing(what, mistakes, failure.unlisted) from None


def _with_line(mistake: ValidationIssue, lines: dict[KeyPath, int]) -> ValidationIssue:
    """A value that the file does not give has the line of the nearest table or list around it."""
    path = tuple(_plain(step) if isinstance(step, str) else step for step in mistake.path)
    row = next((lines[path[:size]] for size in range(len(path), 0, -1) if path[:size] in lines), None)
    if row is None:
        return mistake
    text, place = mistake.text, messages.AT_LINE(row=row)
    return mistake._replace(text=joined(text, place) if isinstance(text, Message) else f"{text} {place}")


def _plain(key: str) -> str:
    return key.strip("\"'").strip().lower()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens: deque[tuple[str, int]] = deque()
        row = 1
        for match in TOKEN.finditer(text):
            if not match[0].startswith("#"):
                self._tokens.append((match[0], row))
            row += match[0].count("\n")
        self._tokens.append(("\n", row))
        self._lines: dict[KeyPath, int] = {}
        self._lengths: Counter[KeyPath] = Counter()
        """Of the lists that `[[headings]]` have made so far."""

    def lines(self) -> dict[KeyPath, int]:
        """The first line of each key and of each item of a list, by its path in lower case."""
        table: KeyPath = ()
        while self._tokens:
            if self._take("["):
                table = self._heading()
            elif not self._take("\n", "]"):
                self._value(self._key(table))
        return self._lines

    def _take(self, *signs: str) -> bool:
        """Pass the next token if it is one of these."""
        return self._tokens[0][0] in signs and bool(self._tokens.popleft())

    def _heading(self) -> KeyPath:
        row, is_item = self._tokens[0][1], self._take("[")
        path = self._key(())
        if is_item:
            self._lengths[path] += 1
            path = (*path, self._lengths[path] - 1)
        self._lines[path] = row
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        while not self._take("=", "]"):
            token, row = self._tokens.popleft()
            if token != ".":
                item = (self._lengths[path] - 1,) if path in self._lengths else ()
                path = (*path, *item, _plain(token))
                self._lines.setdefault(path, row)
        return path

    def _value(self, path: KeyPath) -> None:
        if self._take("["):
            count = 0
            while not self._take("]"):
                if not self._take("\n", ","):
                    self._lines[*path, count] = self._tokens[0][1]
                    self._value((*path, count))
                    count += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take("\n", ","):
                    self._value(self._key(path))
        else:
            while self._tokens[0][0] not in ("\n", ",", "]", "}"):
                self._tokens.popleft()
