"""Helpers that drive Havalandi's board editor, and make a photo of a board to trace."""

import base64
import math
import struct

from spieltisch.games.havalandi.pack.schema import hex_name

PHOTO_SIZE = (1200, 1000)
# Unlike the table's own colours.
PAINTS = {"g": "#8c8378", "m": "#3f8f3a", "t": "#c8384a", "s": "#e0c060", "1": "#3060c0"}

PHOTOGRAPH = """([[width, height], hexes]) => {
    const canvas = Object.assign(document.createElement("canvas"), {width: height, height: width});
    const pen = canvas.getContext("2d");
    pen.setTransform(0, 1, -1, 0, height, 0);
    pen.fillStyle = "#5b3d28";
    pen.fillRect(0, 0, width, height);
    pen.lineWidth = 3;
    for (const [paint, corners] of hexes) {
        const outline = new Path2D(`M${corners.join(" ")}Z`);
        pen.fillStyle = paint;
        pen.fill(outline);
        pen.stroke(outline);
    }
    pen.fillStyle = pen.createLinearGradient(0, 0, width, height);
    pen.fillStyle.addColorStop(0, "#0000");
    pen.fillStyle.addColorStop(1, "#0007");
    pen.fillRect(0, 0, width, height);
    return canvas.toDataURL("image/jpeg").split(",")[1];
}"""

# One tag, Orientation, which says that the picture is stored a quarter turn clockwise.
EXIF = b"Exif\0\0MM" + struct.pack(">HIHHHIHHI", 42, 8, 1, 0x0112, 3, 1, 8, 0, 0)

# As release 69cc872 kept a photo: by the side alone, with three corners.
STORE_AS_RELEASED = """([content, corners]) => new Promise((resolve) => {
    const opening = indexedDB.open("spieltisch-havalandi", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
    opening.onsuccess = () => {
        const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)).buffer;
        const transaction = opening.result.transaction("photos", "readwrite");
        transaction.objectStore("photos").put({bytes, corners}, "A");
        transaction.oncomplete = () => resolve();
    };
})"""

STORED_PHOTOS = """() => new Promise((resolve) => {
    indexedDB.open("spieltisch-havalandi").onsuccess = ({target}) => {
        const keys = target.result.transaction("photos").objectStore("photos").getAllKeys();
        keys.onsuccess = () => resolve(keys.result);
    };
})"""

# The colour of the photo where it shows beneath each hex, in the middle and near the rim.
COLOURS_BENEATH_HEXES = """() => {
    const canvas = document.getElementById("hb-photo");
    const frame = canvas.getBoundingClientRect();
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return [...document.querySelectorAll("[role=gridcell]")].map(hex => {
        const box = hex.getBoundingClientRect();
        return [[.5, .5], [.15, .5], [.85, .5], [.5, .17], [.5, .83]].map(([across, down]) => {
            const x = Math.floor((box.left + across * box.width - frame.left) * devicePixelRatio);
            const y = Math.floor((box.top + down * box.height - frame.top) * devicePixelRatio);
            const at = 4 * (y * canvas.width + x);
            return [...data.slice(at, at + 3)];
        });
    });
}"""


def grounds_of(board):
    """The ground of each hex of a map, by the hex's name."""
    rows = [line.split() for line in board.strip().splitlines()]
    return {hex_name(row, at): ground for row, line in enumerate(rows) for at, ground in enumerate(line)}


def photo_point(name, right=0.0, down=0.0):
    """Where a point of a nine-row board lies in the photo, which is slanted and nearly upside down."""
    row, place = ord(name[0]) - ord("A"), int(name[1:]) - 1
    flat = complex(place - row / 2 + right, (row - 16 / 3) * math.sqrt(3) / 2 + down)
    turned = flat * 88 * complex(math.cos(math.radians(160)), math.sin(math.radians(160)))
    return 620 + turned.real + 0.12 * turned.imag, 470 + 0.9 * turned.imag


def photograph(page, board):
    """A JPEG file of the board, with a shadow across it. It lies on its side, as its EXIF data say."""
    angles = [math.radians(30 + 60 * corner) for corner in range(6)]
    corners = [(math.cos(angle) / math.sqrt(3), math.sin(angle) / math.sqrt(3)) for angle in angles]
    hexes = [
        (PAINTS[ground], [photo_point(name, *corner) for corner in corners])
        for name, ground in grounds_of(board).items()
    ]
    content = base64.b64decode(page.evaluate(PHOTOGRAPH, [PHOTO_SIZE, hexes]))
    content = content[:2] + struct.pack(">HH", 0xFFE1, len(EXIF) + 2) + EXIF + content[2:]
    return {"name": "Mein Spielplan ä.jpg", "mimeType": "image/jpeg", "buffer": content}


def store_as_released(page, photo):
    corners = [dict(zip("xy", photo_point(name), strict=True)) for name in ("A1", "I1", "I9")]
    page.evaluate(STORE_AS_RELEASED, [base64.b64encode(photo["buffer"]).decode(), corners])


def photographed_grounds(page):
    """For each hex, the grounds whose paint is seen beneath it."""

    def ground_of(colour):
        def likeness(ground):
            paint = bytes.fromhex(PAINTS[ground][1:])
            return sum(one * other for one, other in zip(colour, paint, strict=True)) / math.hypot(*paint)

        return max(PAINTS, key=likeness)

    return [{ground_of(colour) for colour in colours} for colours in page.evaluate(COLOURS_BENEATH_HEXES)]


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell(page, name):
    return page.locator(f"#hb-hex-{name}")


def drag(page, start, *stops):
    page.mouse.move(*start)
    page.mouse.down()
    for stop in stops:
        page.mouse.move(*stop)
    page.mouse.up()


def stroke(page, *names):
    page.locator("#hb-board").scroll_into_view_if_needed()
    drag(page, *(middle_of(cell(page, name)) for name in names))


def touch(page, *moments):
    """Perform a touch gesture. Each of `moments` lists the positions of all fingers."""
    session = page.context.new_cdp_session(page)
    for at, fingers in enumerate(moments):
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(fingers)]
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if at else "touchStart", "touchPoints": points}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def draft_board(page, side):
    module = "new URL('draft.js', document.querySelector('script[src$=\"/toolbar.js\"]').src)"
    return page.evaluate(f"import({module}).then(({{draft}}) => draft.pack.boards)")[side]
