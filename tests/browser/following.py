"""Follow the coach's guide, in a lesson or a hint, by tapping only what it rings."""

# Where a tap would reach what the coach wants next, and what is wrong with its card.
NEXT_TAP = """() => {
    const table = document.querySelector("#table[data-version]:not([data-busy])");
    if (!table) return null;
    if (!table.querySelector("#coach:is(.lesson, .hint-step)")) return {done: true};
    const confirming = table.querySelector("[data-next].selected") && table.querySelector("#confirm");
    const target = confirming || table.querySelector("[data-next], #step-on, [data-action=continue]");
    if (!target) return null;
    const box = target.getBoundingClientRect();
    const spots = [0.5, 0.25, 0.75, 0.1].flatMap((across, _, all) => all.map(down => [across, down]))
        .map(([across, down]) => [box.left + across * box.width, box.top + down * box.height]);
    const spot = spots.find(([x, y]) => target.contains(document.elementFromPoint(x, y)));
    const ring = document.querySelector(".pointer.next")?.getBoundingClientRect();
    const ringed = ring && spot && ring.left < spot[0] && spot[0] < ring.right
        && ring.top < spot[1] && spot[1] < ring.bottom;
    if (!spot || target.matches("[data-next], #confirm") && !ringed) return null;
    const card = table.querySelector("#coach").getBoundingClientRect();
    const parts = [...table.querySelectorAll("#coach, #coach .coach-words, #coach button, #coach h2")];
    const isCut = part => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 1
        || part.getBoundingClientRect().right > card.right + 1;
    const faults = {
        "card out of sight": card.top < 0 || card.bottom > innerHeight + 1,
        "card cut": parts.some(isCut),
        "card too high": innerWidth < innerHeight && card.height > innerHeight / 4,
        "page scrolls": document.documentElement.scrollHeight > innerHeight,
    };
    return {
        spot,
        touch: navigator.maxTouchPoints > 0,
        title: table.querySelector("#coach-title").textContent,
        faults: Object.keys(faults).filter(fault => faults[fault]),
        pointing: document.querySelector(".pointer:not([hidden])") !== null,
        tipShows: !document.querySelector("#tip").hidden,
    };
}"""


def open_options(size):
    """A phone's size comes with a touch screen."""
    return {"viewport": size, "has_touch": min(size.values()) < 600}


def tap(page, found):
    (page.touchscreen.tap if found["touch"] else page.mouse.click)(*found["spot"])
