"""What can be clicked in a drawing, with and without its list of targets."""

from markupsafe import Markup

from spieltisch.core.scene import Button, Drawing, Target
from spieltisch.lab.clicks import Click, clicks_in

BUTTONS = (Button("Pass", ("pass",)), Button("Back"))


def test_the_clicks_are_the_listed_targets_and_then_the_buttons():
    targets = {"hex": Target(("place A1", "end")), "card": Target(pick="card 2")}
    assert clicks_in(Drawing(Markup(), "", BUTTONS, targets)) == [
        Click(("place A1", "end")),
        Click(pick="card 2"),
        Click(("pass",)),
        Click(),
    ]


def test_a_drawing_without_a_list_has_its_targets_read_from_the_stage():
    stage = Markup(
        """<p data-moves="[&#34;say a &amp; b&#34;]"></p><svg><use data-moves='["up", "end"]'/></svg>"""
        """<p data-pick="card &lt;2&gt;"></p><p data-pick=""></p>"""
    )
    assert clicks_in(Drawing(stage, "", BUTTONS[:1])) == [
        Click(("say a & b",)),
        Click(("up", "end")),
        Click(pick="card <2>"),
        Click(),
        Click(("pass",)),
    ]


def test_text_that_looks_like_an_attribute_is_no_target():
    stage = Markup("""<p title=' data-pick="a"'>Write data-pick="b".</p><!-- <p data-pick="c"> -->""")
    assert clicks_in(Drawing(stage, "")) == []


def test_an_empty_list_of_targets_is_not_looked_up_in_the_stage():
    assert clicks_in(Drawing(Markup('<p data-pick="a"></p>'), "", targets={})) == []
