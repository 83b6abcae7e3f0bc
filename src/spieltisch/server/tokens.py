"""The secret tokens and unguessable ids of tables, records and packs."""

import hashlib
import secrets

# They make 22 characters, after which seat.js cuts off whatever a chat has added to a link.
TOKEN_BYTES = 16
# Whoever knows an id can watch that table or read that record, so it must not be guessable.
ID_BYTES = 12


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def hashed(token: str) -> str:
    """The hash under which a token is stored.

    A token is random and long, so it needs no salt and no slow hash.
    """
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


Keys = frozenset[str]
"""The hashes of the tokens that a request acts with: of its own, or of those that its person holds."""


def keys_of(token: str | None) -> Keys:
    return frozenset([hashed(token)] if token else ())
