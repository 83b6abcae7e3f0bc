"""The page that the socket's patches keep up to date, and its answer to a tap."""

import json
import random
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.online import NETWORK_ERRORS, OnlineTable, click_a_move, wait_at
from tests.browser.playing import MOVES, version

pytestmark = pytest.mark.browser

# Elements, attributes and words, without what depends on the focus, the pointer and the pane in front.
CONTENT = """() => {
    const own = /^(style|tabindex|open|data-front|data-here|aria-(pressed|expanded|describedby))$/;
    const value = ({name, value}) => `${name}=${name === "class" ? value.replace(/ ?previewed/, "") : value}`;
    const attributes = node => [...node.attributes].filter(each => !own.test(each.name)).map(value).sort();
    const parts = node => node.nodeType === Node.TEXT_NODE ? [node.data.trim()]
        : node.matches("[data-keep]") ? []
        : [[node.tagName, ...attributes(node)].join(" "), ...[...node.childNodes].flatMap(parts), "end"];
    return parts(document.getElementById("table")).filter(Boolean);
}"""
# The page then never tires of waiting for its socket, however slow the machine is.
PATIENT = """const usual = setTimeout;
    window.setTimeout = (deed, ms) => (deed.name === "doWithoutSocket" ? 0 : usual(deed, ms));"""
CHOSEN = ".pointer.chosen"


def patient_page(open_page, site, **options):
    page = open_page(f"{site}/health", **options)
    page.add_init_script(PATIENT)
    return page


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_after_moves_undos_and_dropped_connections_the_page_equals_a_fresh_load(open_page, site, game):
    rng, table = random.Random(1), OnlineTable(site, game, "Ann", "Ben")
    page = open_page(table.links[0], expected=NETWORK_ERRORS, reduced_motion="reduce")
    version(page)
    for _ in range(2):
        for offline in rng.sample([True, False, False, False], 4):
            page.context.set_offline(offline)
            for _ in range(rng.randint(1, 3)):
                actor = table.seen()["actor"]
                seen = table.seen(actor)
                undo = seen["undo"] and rng.random() < 0.3
                body = {"version": seen["version"]} | ({} if undo else {"move": rng.choice(seen["moves"])})
                call = f"{table.path}/{'undo' if undo else 'moves'}"
                seen = table.call("POST", call, table.tokens[actor], json=body)
            page.context.set_offline(False)
            wait_at(page, seen["version"])
        wait_at(page, table.move()["version"])
        fresh = open_page(table.links[0], reduced_motion="reduce")
        assert version(fresh) == version(page)
        assert page.evaluate(CONTENT) == fresh.evaluate(CONTENT)
        fresh.close()


def test_the_mover_gets_each_drawing_once_and_fetches_none(open_page, site):
    table, page = OnlineTable(site, "murmur", "Ann", "Ben"), patient_page(open_page, site)
    frames, requests = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(table.links[0])
    before = version(page)
    click_a_move(table, [page], random.Random(1))
    wait_at(page, table.move()["version"])
    messages = [json.loads(zlib.decompress(each)) for each in frames if isinstance(each, bytes)]
    assert [message["drawing"]["version"] for message in messages] == [before, before + 1, before + 2]
    assert not [url for url in requests if "/drawing?" in url]


def tamper(page, change):
    """Pass each drawing's message through `change` on its way to the page."""

    def relay(socket):
        def forward(frame):
            if isinstance(frame, bytes):
                frame = zlib.compress(json.dumps(change(json.loads(zlib.decompress(frame)))).encode())
            socket.send(frame)

        socket.connect_to_server().on_message(forward)

    page.route_web_socket("**/live", relay)


def test_a_patch_that_does_not_fit_is_not_shown_and_the_drawing_is_fetched(open_page, site):
    table, page = OnlineTable(site, "murmur", "Ann", "Ben"), patient_page(open_page, site)
    tamper(page, lambda message: json.loads(json.dumps(message).replace("Ann", "Eve")))
    page.goto(table.links[1])
    wait_at(page, table.move()["version"])
    expect(page.locator("#log")).to_contain_text("Ann plays")
    assert "Eve" not in page.locator("#seats").inner_text()


def test_an_open_page_loads_anew_after_an_upgrade(open_page, site):
    table, page, upgrades = OnlineTable(site, "murmur", "Ann", "Ben"), patient_page(open_page, site), []
    tamper(page, lambda message: message | (upgrades.pop() if upgrades else {}))
    page.goto(table.links[1])
    version(page)
    upgrades.append({"assets": "/assets/newer"})
    with page.expect_event("load"):
        moved = table.move()["version"]
    wait_at(page, moved)
    expect(page.locator(MOVES)).to_have_count(2)


def test_a_piece_answers_at_once_and_goes_back_with_the_reason(open_page, site):
    table, under_way = OnlineTable(site, "murmur", "Ann", "Ben"), []
    page = open_page(table.links[0], expected=["503"])
    before, chosen, other = version(page), page.locator(MOVES).first, page.locator(MOVES).last
    page.route("**/moves", lambda route: under_way.append(route))

    def choose():
        chosen.click()
        expect(page.locator(CHOSEN)).to_be_visible()
        expect(other).to_have_css("opacity", "0.4")
        expect(chosen).to_have_css("opacity", "1")
        while not under_way:
            page.evaluate("() => new Promise(requestAnimationFrame)")
        return under_way.pop()

    choose().fulfill(status=503, json={"detail": "The table cannot be stored."})
    expect(page.locator("#problem")).to_have_text("The table cannot be stored.")
    expect(page.locator(CHOSEN)).to_have_count(0)
    expect(other).to_have_css("opacity", "1")
    assert version(page) == before

    choose().continue_()
    wait_at(page, before + 1)
    expect(page.locator(CHOSEN)).to_have_count(0)
    assert not page.evaluate("() => document.getAnimations().some(each => each.id === 'passed-over')")
