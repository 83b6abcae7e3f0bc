"""What the whole site has once, such as its keys."""

import sqlalchemy as sa

from spieltisch.server.db.schema import site_values
from spieltisch.server.db.statements import insert_if_new


def site_value(connection: sa.Connection, name: str) -> str | None:
    value: str | None = connection.scalar(sa.select(site_values.c.value).filter_by(name=name))
    return value


def set_site_value(connection: sa.Connection, name: str, value: str) -> None:
    if not insert_if_new(connection, site_values, name=name, value=value):
        connection.execute(site_values.update().filter_by(name=name), {"value": value})


def first_site_value(connection: sa.Connection, name: str, value: str) -> str:
    """Store the value unless one is stored, and return the one that is. So all processes agree on it."""
    insert_if_new(connection, site_values, name=name, value=value)
    return site_value(connection, name) or value
