"""Havalandi's board editor."""

import json
import random
import tomllib
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.board_editor import (
    PHOTO_SIZE,
    STORED_PHOTOS,
    cell,
    draft_board,
    drag,
    grounds_of,
    middle_of,
    photo_point,
    photograph,
    photographed_grounds,
    store_as_released,
    stroke,
    touch,
)
from tests.browser.chromium import PHONE, assert_accessible, assert_fits
from tests.browser.playing import play_by_clicking

pytestmark = pytest.mark.browser

TILTED = Path(__file__).parent / "photos" / "board-tilted-30.jpg"
PAINTED = """
         g
        m g
       m m g
      m m m g
     m m m m g
    m m m m m g
   m m m m m m g
  t t t t t t t g
 s s s s s s s s g
2 s 2 m m m m m m g
"""
PHOTOGRAPHED = """
        s
       s t
      t t g
     t 1 g m
    t m g m m
   m m g m m t
  m m g m t t s
 s m m g m t s s
s s m g m t t s s
"""


def open_editor(open_page, site, **options):
    page = open_page(f"{site}/workshop/havalandi/edit", **options)
    cell(page, "A1").wait_for()
    return page


def test_a_board_is_painted_saved_and_played_on(open_page, site):
    page = open_editor(open_page, site)
    problems, seats = page.locator("#hb-problems"), page.locator("#hb-seats li")
    # The built-in maps are as the rules describe them, so nothing on them looks like a slip.
    expect(problems).to_have_text("This side is ready to play.")
    page.get_by_role("radio", name="Side B stand-in").check()
    expect(problems).to_have_text("This side is ready to play.")

    page.get_by_role("button", name="Start blank").click()
    page.locator("#hb-size").select_option("10")
    expect(problems).to_contain_text("55 hexes are not painted yet")
    stroke(page, "A1", "J10")
    page.get_by_role("radio", name="Tulips").check()
    stroke(page, "H1", "H7")
    page.keyboard.press("s")
    stroke(page, "I1", "I8")
    page.keyboard.press("Control+z")
    expect(problems).to_contain_text("38 hexes")
    page.get_by_role("button", name="Redo").click()
    expect(problems).to_contain_text("30 hexes")

    page.get_by_role("radio", name="Meadow").check()
    page.get_by_role("checkbox", name="Fill").check()
    stroke(page, "D2")
    expect(problems).to_contain_text("9 hexes are not painted yet: J1, J2")
    page.get_by_role("button", name="Save and play").click()
    expect(page.locator("#draft-mistakes li")).to_contain_text(["Side B: 9 hexes are not painted yet"])
    stroke(page, "J5")

    cell(page, "A1").focus()
    for key in ["ArrowDown"] * 9 + ["Home", "2", "s", "f", "2"]:
        page.keyboard.press(key)
    expect(problems).to_contain_text("The flag on J3 is on no site.")
    expect(page.locator("#hb-marks [data-hex=J3]")).to_be_visible()
    assert_accessible(page)
    assert_fits(page, height=True)
    page.get_by_role("radio", name="Flag").check()
    stroke(page, "J3")
    stroke(page, "C1", "C2")
    # V1: 53 sites, of the 44, 66 and 76 that are needed.
    expect(seats).to_have_text(
        ["2 players enough sites", "3 players 13 sites short", "4 players 23 sites short"]
    )

    page.locator("#hb-size").select_option("9")
    expect(seats.first).to_have_text("2 players 1 site short")
    page.locator("#hb-size").select_option("10")
    page.get_by_label("Bonus for all").fill("101")
    expect(page.get_by_text("a whole number from 0 to 100")).to_be_visible()
    page.get_by_label("Bonus for all").fill("5")
    page.reload()
    expect(page.get_by_role("radio", name="Side B yours")).to_be_checked()

    page.get_by_role("button", name="Save and play").click()
    page.wait_for_url("**/new?pack=*")
    pack = httpx.URL(page.url).params["pack"]
    file = tomllib.loads(httpx.get(f"{site}/api/packs/{pack}/file", timeout=30, trust_env=False).text)
    assert list(file["boards"]) == ["B"]
    board = file["boards"]["B"]
    assert grounds_of(board["map"]) == grounds_of(PAINTED)
    assert (board["flags"], board["pavilion_bonus"]) == (["C1", "C2"], 5)

    page.locator("#setup button.primary").click()
    expect(page.locator(".hv-hex")).to_have_count(55)
    expect(page.locator("#hv-lying-C1-4, #hv-lying-C2-4")).to_have_count(2)
    assert page.locator("#hv-hex-J3").get_attribute("data-tip").startswith("Pavilion.")
    play_by_clicking(page, random.Random(1), stage_clicks=2)
    page.locator("[id^=hv-lying-][id$='-0'][transform]").first.wait_for()


def test_a_turned_photo_is_fitted_and_traced_on_a_phone(open_page, site):
    page = open_editor(open_page, site, viewport=PHONE, locale="de-DE", has_touch=True, is_mobile=True)
    grounds, requests = grounds_of(PHOTOGRAPHED), []
    photo = photograph(page, PHOTOGRAPHED)
    page.context.on("request", lambda request: requests.append(request))

    page.locator("#hb-file").set_input_files(photo)
    page.locator("#hb-fit-size").select_option("9")
    frame = page.locator("#hb-fit-photo").bounding_box()
    scale = frame["width"] / PHOTO_SIZE[0]

    def put(handle, name, off=0):
        x, y = photo_point(name)
        start = middle_of(page.get_by_role("button", name=handle, exact=True))
        touch(page, [start], [(frame["x"] + (x + off) * scale, frame["y"] + y * scale)])

    for handle, name in {"Oben": "A1", "Links": "E1", "Rechts": "I1"}.items():
        put(handle, name)
    page.get_by_role("button", name="Fertig").click()
    expect(page.get_by_text("fast auf einer Linie")).to_be_visible()
    # Left and right are mixed up, as they easily are upside down.
    put("Links", "I9", off=40)
    for _ in range(2):
        page.keyboard.press("Shift+ArrowLeft")
    expect(page.locator("#hb-fit-lens")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Fertig").click()

    expect(page.locator("#hb-photo")).to_be_visible()
    expect(page.locator("#hb-problems")).to_contain_text("45 Felder sind noch nicht gemalt")
    assert photographed_grounds(page) == [{ground} for ground in grounds.values()]

    examples = {"Sand": "A1", "Tulpen": "B2", "Schotter": "C3", "Wiese": "D4", "Pavillon": "D2"}
    for brush, name in examples.items():
        page.get_by_role("radio", name=brush, exact=True).tap()
        cell(page, name).tap(force=True)
    page.get_by_role("button", name="Den Rest nach dem Foto vorschlagen").tap()
    expect(page.locator("#hb-problems")).to_contain_text("Diese Seite ist spielbereit.")
    traced = draft_board(page, "A")
    assert (grounds_of(traced["map"]), traced["source"]) == (grounds, "owner")
    assert_fits(page)

    paint = cell(page, "A1").locator(".hb-paint")
    page.get_by_label("Deckkraft").fill("40")
    page.keyboard.down("p")
    expect(paint).to_have_css("opacity", "0")
    page.keyboard.up("p")
    expect(paint).to_have_css("opacity", "0.4")

    page.reload()
    expect(page.locator("#hb-photo")).to_be_visible()
    assert photographed_grounds(page) == [{ground} for ground in grounds.values()]
    page.locator("#draft-save").click()
    expect(page.locator("#draft-status")).to_have_attribute("data-state", "saved")
    # The photo is not uploaded: all requests together are under a tenth of its size.
    sent = [len(request.post_data_buffer or b"") + len(request.url.partition("?")[2]) for request in requests]
    assert 0 < max(sent) < 2000 < len(photo["buffer"]) / 10
    assert all(request.url.startswith(site) for request in requests)

    page.locator("#hb-board").scroll_into_view_if_needed()
    touch(page, [middle_of(cell(page, "G1"))], [middle_of(cell(page, "G3"))])
    expect(cell(page, "G2")).to_have_attribute("aria-label", "G2, Schotter")
    before, (x, y) = draft_board(page, "A"), middle_of(cell(page, "G5"))
    width = cell(page, "G5").bounding_box()["width"]
    touch(page, [(x - 20, y), (x + 20, y)], [(x - 40, y), (x + 40, y)])
    assert cell(page, "G5").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)
    assert draft_board(page, "A") == before


def test_a_tilted_photo_is_traced_and_stays_with_its_pack(open_page, site):
    page = open_editor(open_page, site)
    case = json.loads(TILTED.with_suffix(".json").read_text())
    grounds = grounds_of("\n".join(" ".join(row) for row in case["map"]))
    problems, middle = page.locator("#hb-problems"), page.get_by_role("button", name="Middle")
    page.locator("#hb-file").set_input_files(TILTED)
    expect(middle).to_be_visible()
    frame = page.locator("#hb-fit-photo").bounding_box()
    misses = {"Top": (4, -3), "Left": (-3, 5), "Right": (-5, -2)}
    for (handle, (right, down)), (x, y) in zip(misses.items(), case["30"], strict=True):
        start = middle_of(page.get_by_role("button", name=handle, exact=True))
        drag(page, start, (frame["x"] + x * frame["width"] + right, frame["y"] + y * frame["height"] + down))
    # The middle ring has found I5, which lies 54% of the way down the photo.
    assert middle_of(middle)[1] == pytest.approx(frame["y"] + 0.543 * frame["height"], abs=6)
    before = middle_of(middle)
    middle.press("Shift+ArrowRight")
    assert middle_of(middle)[0] == pytest.approx(before[0] + 20 * frame["width"] / 2000, abs=1)

    page.locator("#hb-fit-size").select_option("12")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#hb-fit-problem")).to_contain_text("The net misses the hexes")
    page.get_by_role("button", name="Use it anyway").click()
    expect(problems).to_contain_text("The net misses the hexes")
    page.get_by_role("button", name="Fit again").click()
    page.locator("#hb-fit-size").select_option("13")
    page.get_by_role("button", name="Done").click()
    expect(problems).not_to_contain_text("The net misses the hexes")

    def paint(*names):
        for name in names:
            page.keyboard.press(grounds[name])
            stroke(page, name)
        page.get_by_role("button", name="Suggest the rest").click()

    # The pink pavilions get no example at first.
    paint("A1", "B2", "D1", "F1", "C1", "E4")
    expect(problems).to_contain_text("3 suggestions are in doubt. Paint them to settle them: G3, K8, M13")
    expect(problems).not_to_contain_text("ready to play")
    paint("G3")
    expect(problems).to_contain_text("This side is ready to play.")
    assert grounds_of(draft_board(page, "A")["map"]) == grounds

    page.get_by_role("button", name="Save and play").click()
    page.wait_for_url("**/new?pack=*")
    pack = httpx.URL(page.url).params["pack"]
    page.goto(f"{site}/workshop/havalandi/edit?pack={pack}")
    expect(page.locator("#hb-photo")).to_be_visible()
    assert page.evaluate(STORED_PHOTOS) == [[pack, "A"]]


def test_a_photo_of_the_last_release_goes_to_the_pack_traced_from_it_and_to_its_copy(open_page, site):
    page = open_editor(open_page, site)
    store_as_released(page, photograph(page, PHOTOGRAPHED))
    page.reload()
    expect(page.locator("#hb-photo")).to_be_visible()
    page.get_by_role("button", name="Start blank").click()
    page.locator("#hb-size").select_option("9")
    grounds = grounds_of(PHOTOGRAPHED)
    assert photographed_grounds(page) == [{ground} for ground in grounds.values()]
    for name in ("A1", "B2", "C3", "D4", "D2"):
        page.keyboard.press(grounds[name])
        stroke(page, name)
    page.get_by_role("button", name="Suggest the rest").click()
    page.locator("#draft-save").click()
    page.wait_for_url("**/edit?pack=*")
    pack = httpx.URL(page.url).params["pack"]

    # A file with comments is saved as a copy.
    page.route("**/draft/comments?*", lambda route: route.fulfill(json={"comments": True}))
    page.get_by_label("Bonus for all").fill("5")
    page.locator("#draft-save").click()
    page.wait_for_url(lambda url: pack not in url)
    copy = httpx.URL(page.url).params["pack"]
    page.reload()
    expect(page.locator("#hb-photo")).to_be_visible()
    assert page.evaluate(STORED_PHOTOS) == sorted([[pack, "A"], [copy, "A"]])


def test_a_file_that_is_no_photo_is_refused_with_the_reason(open_page, site, tmp_path):
    page = open_editor(open_page, site)
    notes, huge = tmp_path / "<b>notes.jpg", tmp_path / "huge.png"
    notes.write_text("Not a picture.")
    with huge.open("wb") as file:
        file.truncate(41 * 2**20)
    for path, reason in [(notes, "is not a picture"), (huge, "is larger than 40 MB")]:
        page.locator("#hb-file").set_input_files(path)
        expect(page.locator("#hb-photo-problem")).to_contain_text(f"“{path.name}” {reason}")
    assert draft_board(page, "A")["source"] == "house"
