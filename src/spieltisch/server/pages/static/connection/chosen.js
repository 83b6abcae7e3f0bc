// A move that is on its way: its piece gets a ring at once, and the other targets fade, until the server answers.

import { point } from "../pointers.js";

const TARGETS = "[data-moves], [data-pick]";
// The delay spares a fast line the flicker.
const FADE = { delay: 80, duration: 120, fill: "forwards", id: "passed-over" };
const FADED_OPACITY = 0.4;

const root = document.getElementById("table");
// Unlike classes, animations outlast a new drawing, and do not restart a piece's own when they end.
let fades = [];

export function markChosen(target) {
  point([{ element: target, kind: "chosen" }], "chosen");
  const others = [...root.querySelectorAll(TARGETS)].filter((other) => !other.contains(target) && !target.contains(other));
  fades = others.map((other) => other.animate({ opacity: FADED_OPACITY }, FADE));
}

export function unmarkChosen() {
  point([], "chosen");
  for (const fade of fades.splice(0)) fade.cancel();
}
