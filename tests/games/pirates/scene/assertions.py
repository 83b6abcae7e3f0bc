"""Checks on the text and the SVG that Pirates' scene generates."""

import re


def symbols(markup):
    return re.findall(r' id="([^"]+)"', markup)


def references(markup):
    return set(re.findall(r'(?:href="|url\()#([\w-]+)', markup))


def assert_prose(text):
    assert re.fullmatch(r"[^a-z_%{}][^_%{}]*\.[”“]?", text), text
    assert not re.search(r"None|True|  |\.\.| [,.]", text), text
