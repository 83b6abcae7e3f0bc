"""Compares a drawing's list of targets with its stage and purse, which are what the page acts on."""

import json
from html.parser import HTMLParser


class _Elements(HTMLParser):
    """The attributes of each element in the markup."""

    def __init__(self, markup):
        super().__init__()
        self.elements = []
        self.feed(str(markup))

    def handle_starttag(self, tag, attrs):
        self.elements.append(dict(attrs))


def values_of(attribute, markup):
    """The attribute's value on each element that has it."""
    return [element[attribute] for element in _Elements(markup).elements if attribute in element]


def assert_targets_match_stage(drawing):
    on_stage = [
        (element["id"], tuple(json.loads(element.get("data-moves", "[]"))), element.get("data-pick", ""))
        for element in _Elements(drawing.stage + drawing.purse).elements
        if "data-moves" in element or "data-pick" in element
    ]
    listed = [(element, target.moves, target.pick) for element, target in drawing.targets.items()]
    assert sorted(listed) == sorted(on_stage)
