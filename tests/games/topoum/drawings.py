"""Draws positions of Topoum, and reads the drawings."""

import re
from html.parser import HTMLParser

from spieltisch.core.scene import seat_view
from spieltisch.games.topoum.scene import TopoumScene

SCENE = TopoumScene()
NAMES = ("Ada", "<b>Ben</b>", "Clara", "Deniz")
NOTATION = re.compile(r"\b[A-O]\d{1,2}\b|%\(|tp-|None")


class Page(HTMLParser):
    """The elements of some markup. With its `drawing`, also the moves and picks that are on offer."""

    def __init__(self, markup, drawing=None):
        super().__init__()
        self.drawing, self.elements, self.text = drawing, [], []
        self.feed(markup)
        self.ids = self.values("id")
        self.targets = drawing.targets if drawing else {}
        choices = [*self.targets.values(), *(drawing.buttons if drawing else ())]
        self.moves = [choice.moves for choice in choices if choice.moves]
        self.picks = [choice.pick for choice in choices if not choice.moves]

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.text.append(data)

    def values(self, attribute):
        return [each[attribute] for each in self.elements if attribute in each]

    def __getitem__(self, name):
        return next(each for each in self.elements if each.get("id") == name)

    def button(self, label):
        return next(button for button in self.drawing.buttons if button.label.startswith(label))


def draw(state, seat, **more):
    return SCENE.draw(seat_view(state, seat, NAMES[: state.game.players], **more))


def page_of(state, pick="", **more):
    drawing = draw(state, state.actor, pick=pick, **more)
    return Page(drawing.stage + drawing.purse, drawing)


def after_moves(state, moves):
    state, seat = state.clone(), state.actor
    for move in moves:
        assert state.actor == seat
        state.play(move)
    return state


def assert_self_contained(markup):
    ids = re.findall(r' id="([^"]+)"', markup)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', markup)) <= set(ids)
    assert not re.search(r"<style|style=|<script", markup)
