// The guide of hints and lessons: a bold ring on the next thing to tap, and thin ones on what it is about.

import { isDrawn, point, reveal } from "../pointers.js";
import { restTips } from "../tips.js";

const byId = (id) => document.getElementById(id);
const root = byId("table");
const plays = (target, moves) => JSON.stringify(JSON.parse(target.dataset.moves)) === JSON.stringify(moves);

/** The target that comes next, if any, and the other pieces to ring. It is null while nothing is guided. */
let marked = null;
let lastRevealed = "";

/** Done to a drawing before it enters the page: a target that the guide does not allow only says so. */
export function holdBack(drawing, guide) {
  if (!guide?.allowed) return;
  const { whyLater } = drawing.getElementById("coach").dataset;
  for (const target of drawing.querySelectorAll("[data-moves]")) {
    if (guide.allowed.some((moves) => plays(target, moves))) continue;
    target.removeAttribute("data-moves");
    target.setAttribute("data-later", "");
    if (target.matches("button, [role=button]")) target.setAttribute("aria-disabled", "true");
    target.dataset.tip = [target.dataset.tip, whyLater].filter(Boolean).join("\n");
  }
}

function targetOf({ moves, pick }) {
  const fits = (target) => (moves.length ? plays(target, moves) : target.dataset.pick === pick);
  const candidates = root.querySelectorAll(moves.length ? "[data-moves]:not(#coach *)" : "[data-pick]");
  const targets = [...candidates].filter(fits);
  return targets.find(isDrawn) ?? targets[0];
}

/** The target itself, its confirmation once it is selected, or the tab of its pane while that is behind. */
function nextToTap(target) {
  if (target.matches(".selected")) return byId("confirm");
  const pane = target.closest("[data-pane]")?.dataset.pane;
  return (!isDrawn(target) && byId(`tab-${pane}`)) || target;
}

function ring() {
  if (!marked) return;
  const { next, pieces } = marked;
  const rings = pieces.map((element) => ({ element, kind: next ? "thin" : "shown" }));
  if (next) rings.push({ element: nextToTap(next), kind: next.matches(".selected") ? "next confirming" : "next" });
  point(rings, "guide");
}

/** After a drawing. `moment` changes whenever there is something new to look at. */
export function showGuide(guide, moment) {
  const next = guide?.click && targetOf(guide.click);
  const pieces = (guide?.point ?? []).map(byId).filter((piece) => piece && !next?.contains(piece));
  marked = next || pieces.length ? { next, pieces } : null;
  next?.setAttribute("data-next", "");
  // Only once, so that the player can look elsewhere.
  if (marked && moment !== lastRevealed) {
    restTips();
    reveal(next ? [next, ...pieces] : pieces);
  }
  lastRevealed = marked ? moment : "";
  if (marked) ring();
  else point([], "guide");
  return Boolean(marked);
}

for (const type of ["panechange", "pieceselect"]) root.addEventListener(type, ring);
addEventListener("resize", ring);
