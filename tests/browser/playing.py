"""Play any game on the table page, through the attributes that every scene uses."""

import httpx

MOVES = "#stage [data-moves]"
CONTINUE = "[data-action=continue]"
READY = "#table[data-version]:not([data-busy])"
MOST_CLICKS = 3000

# Chooses a target, and returns the point on the screen at which to click it. It prefers the primary button,
# and moves to picks, so that the game advances.
NEXT_CLICK = """luck => {
    const table = document.querySelector("#table[data-version]:not([data-busy])");
    if (!table) return null;
    if (table.querySelector("#show-ending")) return {over: true};
    const kinds = ["#curtain button", "[data-action=continue]", "#prompt-buttons .primary[data-moves]",
        ":is(#stage, #purse) [data-moves]", "#stage [data-pick]", "#prompt-buttons [data-moves]",
        "#prompt-buttons [data-pick]"];
    const drawn = kind => [...table.querySelectorAll(kind)].filter(each => each.getClientRects().length);
    const targets = kinds.map(drawn).find(found => found.length);
    if (!targets) return null;
    const target = targets[Math.floor(luck * targets.length)];
    target.scrollIntoView({block: "nearest"});
    const box = target.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    if (!target.contains(document.elementFromPoint(x, y))) return null;
    const moves = target.dataset.moves && JSON.parse(target.dataset.moves);
    return {x, y, moves, over: false, onStage: target.matches("#stage *"), button: target.matches("button")};
}"""
# Once a piece is selected: where its tip and the button that confirms are, and whether the tip covers it.
ON_TOP = """() => {
    if (document.getElementById("selection").hidden) return null;
    const middle = element => {
        const {left, top, width, height} = element.getBoundingClientRect();
        return width ? [left + width / 2, top + height / 2] : null;
    };
    const find = selector => document.querySelector(selector);
    const [tip, confirm, piece] = ["#tip", "#confirm", "#table .selected"].map(find);
    const covers_selected = !piece.contains(document.elementFromPoint(...middle(piece)));
    // An icon on the tip opens the rules, which are long. Once a page has shown them, the tap avoids icons.
    const {left, top, width, height} = tip.getBoundingClientRect();
    const isPlain = spot => document.elementFromPoint(...spot)?.matches("#tip :not([data-rule], svg *)");
    const spots = [0.5, 0.3, 0.7, 0.1, 0.9].map(down => [left + width / 2, top + down * height]);
    const plain = width && find("#rules-text > *") && spots.find(isPlain);
    return {tip: plain || middle(tip), confirm: middle(confirm), covers_selected};
}"""


def new_table(site, game, *seats, hold=False, **options):
    """Create a table, and return the first seat's link.

    A seat is a seat of the API, or a person's name. People given by name share one screen.
    """
    seats = [{"name": seat, "screen": "here"} if isinstance(seat, str) else seat for seat in seats]
    body = {"game": game, "options": options, "seats": seats, "hold": hold}
    made = httpx.post(f"{site}/api/tables", json=body, timeout=30, trust_env=False).raise_for_status().json()
    return f"{site}/tables/{made['id']}#{made['seats'][0]['token']}"


def until(page, function, argument=None):
    """Wait until a JavaScript function returns a truthy value, and return that."""
    return page.wait_for_function(function, arg=argument, polling=20).json_value()


def version(page):
    return int(page.locator(READY).get_attribute("data-version"))


def wait_past(page, old_version):
    page.locator(f"{READY}:not([data-version='{old_version}'])").wait_for(state="attached")


def click_once(page, rng):
    """Make one real click that advances the game. Returns what was clicked."""
    click = until(page, NEXT_CLICK, rng.random())
    if not click["over"]:
        page.mouse.click(click["x"], click["y"])
    return click


def tap_once(page, rng):
    """As `click_once`, by touch. It also taps the tip over the board, which must make no move."""
    tap = until(page, NEXT_CLICK, rng.random())
    if tap["over"]:
        return tap
    page.touchscreen.tap(tap["x"], tap["y"])
    if not tap["moves"] or tap["button"]:
        return tap
    on_top = until(page, ON_TOP)
    assert not on_top["covers_selected"], tap["moves"]
    if on_top["tip"]:
        page.touchscreen.tap(*on_top["tip"])
    with page.expect_request("**/moves") as sent:
        page.touchscreen.tap(*on_top["confirm"])
    assert sent.value.post_data_json["moves"] == tap["moves"]
    return tap


def play_by_clicking(page, rng, stage_clicks=MOST_CLICKS):
    """Play to the end, or for `stage_clicks` clicks on the stage. Returns the number made."""
    made = 0
    for _ in range(MOST_CLICKS):
        click = click_once(page, rng)
        made += click.get("onStage", False)
        if click["over"] or made == stage_clicks:
            return made
    raise AssertionError(f"The game has not ended after {MOST_CLICKS} clicks.")
