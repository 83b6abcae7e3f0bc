// Rings around pieces. They lie in a layer of their own, so they suit SVG and HTML alike.

import { showPaneOf } from "./frame/panes.js";
import { closeCoveringPanels } from "./frame/side-panels.js";
import { panTo } from "./pan.js";

// Longer than a piece travels or a page scrolls.
const FOLLOW_MS = 1000;
const MARGIN = 4;

const layer = document.body.appendChild(Object.assign(document.createElement("div"), { id: "pointers", ariaHidden: "true" }));
let rings = new Map();
let followUntil = 0;
let frame = 0;

export function isDrawn(element) {
  const { width, height } = element.getBoundingClientRect();
  return width + height > 0 && getComputedStyle(element).visibility !== "hidden";
}

/** Each is `{element, kind}`, and `kind` is the ring's class. A ring that stays is not made anew.
 * They replace the rings of the same `group`, and leave the others. */
export function point(wanted, group) {
  const old = [...rings].filter(([, pointer]) => pointer.group === group);
  rings = new Map([...rings].filter(([, pointer]) => pointer.group !== group));
  for (const pointer of wanted) {
    const same = ([ring, { element }]) => element === pointer.element && !rings.has(ring);
    const ring = old.find(same)?.[0] ?? layer.appendChild(document.createElement("div"));
    ring.className = `pointer ${pointer.kind}`;
    rings.set(ring, { ...pointer, group });
  }
  for (const [ring] of old) if (!rings.has(ring)) ring.remove();
  place();
  follow();
}

/** The part of an element that its frames, such as a zoomed board's, let through. */
function boxInSight(element) {
  let { left, top, right, bottom } = element.getBoundingClientRect();
  for (let inner = element; inner.parentElement !== document.body; inner = inner.parentElement) {
    if (getComputedStyle(inner).position === "fixed") break;
    const outer = inner.parentElement;
    if (!(outer instanceof HTMLElement) || getComputedStyle(outer).overflow === "visible") continue;
    const edge = outer.getBoundingClientRect();
    [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
    [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
  }
  return { left, top, width: right - left, height: bottom - top };
}

function place() {
  const boxes = [...rings.values()].map(({ element }) => element.isConnected && isDrawn(element) && boxInSight(element));
  [...rings].forEach(([ring, { element }], at) => {
    const box = boxes[at];
    ring.hidden = !box || box.width < 0 || box.height < 0;
    if (ring.hidden) return;
    const { left, top, width, height } = box;
    Object.assign(ring.style, {
      left: `${left - MARGIN}px`,
      top: `${top - MARGIN}px`,
      width: `${width + 2 * MARGIN}px`,
      height: `${height + 2 * MARGIN}px`,
    });
    const squarish = Math.abs(width - height) < 0.25 * width && width < 130;
    ring.classList.toggle("round", element instanceof SVGElement && squarish);
  });
}

function follow() {
  followUntil = performance.now() + FOLLOW_MS;
  const step = (now) => {
    place();
    frame = now < followUntil ? requestAnimationFrame(step) : 0;
  };
  if (rings.size && !frame) frame = requestAnimationFrame(step);
}

/** Change panes, pan and scroll until the first of these that is on the stage is in sight. */
export function reveal(elements) {
  const first = elements.find((element) => element?.closest("#stage"));
  if (!first) return;
  closeCoveringPanels();
  showPaneOf(first);
  panTo(first);
  const [seen, whole] = [boxInSight(first), first.getBoundingClientRect()];
  if (seen.width < whole.width / 2 || seen.height < whole.height / 2) first.scrollIntoView({ block: "center", inline: "nearest" });
}

for (const type of ["scroll", "resize", "wheel", "pointermove", "click", "focusin"]) {
  addEventListener(type, follow, { capture: true, passive: true });
}
