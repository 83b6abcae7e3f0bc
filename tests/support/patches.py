"""Read the drawings on a page's socket, as docs/api.md describes them."""

import json
import zlib


class PatchReader:
    def __init__(self):
        self.text, self.frame, self.message = "", None, None

    def read(self, frame):
        """The drawing after this binary frame."""
        self.frame, self.message = frame, json.loads(zlib.decompress(frame))
        self.text = patched(self.text, self.message["patch"])
        assert zlib.adler32(self.text.encode()) == self.message["adler32"]
        return self.message["drawing"] | {"html": self.text}


class PageSocket(PatchReader):
    """Reads from a socket of the test client."""

    def __init__(self, socket):
        super().__init__()
        self.socket = socket

    def next(self):
        while not (message := self.socket.receive()).get("bytes"):
            assert list(json.loads(message["text"])) == ["presence"]
        return self.read(message["bytes"])

    def ask(self, **screen):
        self.socket.send_json({"screen": screen})
        return self.next()


def patched(text, patch):
    old = text.encode()
    return "".join(item if isinstance(item, str) else old[slice(*item)].decode() for item in patch)


def whole_frame(message, drawing):
    """A frame like `message` that brings all of `drawing`."""
    rest = dict(drawing)
    html = rest.pop("html")
    whole = {"drawing": rest, "patch": [html], "adler32": zlib.adler32(html.encode())}
    return zlib.compress(json.dumps(message | whole).encode())
