"""A flag that is given twice where one is meant."""

import pytest
import typer
from typer.core import TyperGroup, TyperOption
from typer.testing import CliRunner

from spieltisch.cli import app
from spieltisch.cli.flags import parse_options
from spieltisch.core.errors import BadOption
from tests.support.commands import assert_refused, run

ROOT = typer.main.get_command(app)


def single_flags(command, path=()):
    for each in command.params:
        if isinstance(each, TyperOption) and not each.multiple and not each.is_flag:
            yield path, each.opts[0]
    if isinstance(command, TyperGroup):
        for name, below in command.commands.items():
            yield from single_flags(below, (*path, name))


def parse(*arguments):
    """Parse the root's arguments, which runs no command."""
    return ROOT.make_context("spieltisch", list(arguments))


def test_every_flag_of_every_command_is_refused_twice_by_name():
    flags = list(single_flags(ROOT))
    assert {(("pack", "export"), "--out"), (("serve",), "--password")} <= set(flags)
    for path, flag in flags:
        with pytest.raises(BadOption, match=f"^{flag} is given more than once") as refusal:
            parse(*path, flag, "secret", f"{flag}=2")
        assert "secret" not in str(refusal.value)
        parse(*path, flag, "1", flag, "1")


def test_a_switch_and_its_opposite_are_refused():
    with pytest.raises(BadOption, match="--browser or --no-browser"):
        parse("serve", "--browser", "--no-browser")


def test_two_packs_get_a_message():
    assert_refused(run("arena", "topoum", "--pack", "a.toml", "--pack", "b.toml"), "--pack is given more")


def test_a_key_of_option_may_come_twice_only_with_one_value():
    assert parse_options(["side=B", "players=3", "Side = B"]) == {"side": "B", "players": 3}
    with pytest.raises(BadOption, match="--option sets 'side' more than once"):
        parse_options(["side=A", "Side=B"])


def test_a_pack_among_the_options_does_not_replace_that_of_the_flag():
    result = CliRunner().invoke(app, ["arena", "topoum", "--pack", "a.toml", "--option", "pack=b.toml"])
    assert "name different packs" in str(result.exception)
