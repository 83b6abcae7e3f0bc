// Targets as buttons: their roles, the tab order, arrow keys, and where focus goes after a move.

import { centreOf } from "./motion.js";
import { TELLING } from "./tips.js";

export const TARGET = "[data-moves], [data-pick], [data-action]";
const STOP = `${TARGET}, [tabindex]`;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// How much worse a step sideways is than a step in the arrow's direction.
const SIDEWAYS = 2.5;

let usingKeys = false;
let lastPlace = null;
let lastTargets = "";
let lastActivated = null;

const isShown = (element) => element.getClientRects().length > 0;
const stopsOf = (group) =>
  [...group.querySelectorAll(STOP)].filter((stop) => stop.closest("[data-roving]") === group && isShown(stop));

/** Done to a drawing before it enters the page, so that a focused target never stops being focusable. */
export function equipTargets(drawing) {
  for (const target of drawing.querySelectorAll(TARGET)) {
    const supply = (name, value) => target.hasAttribute(name) || target.setAttribute(name, value);
    if (!target.matches("button")) {
      supply("role", "button");
      supply("tabindex", "0");
    }
    if (target.dataset.tip && !target.textContent.trim()) supply("aria-label", target.dataset.tip);
  }
  // Pieces that cannot be chosen can still be explored.
  for (const piece of drawing.querySelectorAll(`[data-roving] :is(${TELLING}):not(${STOP})`)) {
    if (piece.closest(`${TARGET}, [aria-hidden]`) || piece.querySelector(`${TARGET}, ${TELLING}`)) continue;
    piece.setAttribute("tabindex", "-1");
    if (piece.hasAttribute("role") || piece.textContent.trim() || !piece.dataset.tip) continue;
    piece.setAttribute("role", "img");
    if (!piece.hasAttribute("aria-label")) piece.setAttribute("aria-label", piece.dataset.tip);
  }
}

function makeTabStop(group, current) {
  for (const stop of stopsOf(group)) stop.setAttribute("tabindex", stop === current ? "0" : "-1");
}

function cheapest(elements, cost) {
  const costs = elements.map(cost);
  const least = Math.min(...costs);
  return least < Infinity ? elements[costs.indexOf(least)] : undefined;
}

function nearLastPlace(elements) {
  if (!lastPlace) return elements[0];
  return cheapest(elements, (element) => {
    const { x, y } = centreOf(element);
    return Math.hypot(x - lastPlace.x, y - lastPlace.y);
  });
}

/** With nothing in the arrow's direction it steps through the document's order, so no stop is cut off. */
function neighbour(stops, from, [dx, dy]) {
  const origin = centreOf(from);
  const ahead = cheapest(stops, (stop) => {
    const { x, y } = centreOf(stop);
    const along = (x - origin.x) * dx + (y - origin.y) * dy;
    const across = Math.abs((x - origin.x) * dy - (y - origin.y) * dx);
    return along > 2 ? along + SIDEWAYS * across : Infinity;
  });
  return ahead ?? stops.at((stops.indexOf(from) + dx + dy) % stops.length);
}

/** One tab stop for each group. */
export function settleTabStops(root) {
  const active = document.activeElement;
  for (const group of root.querySelectorAll("[data-roving]")) {
    const stops = stopsOf(group);
    const targets = stops.filter((stop) => stop.matches(TARGET));
    makeTabStop(group, stops.includes(active) ? active : nearLastPlace(targets.length ? targets : stops));
  }
}

/** After a drawing: focus on the next thing to do if it was lost. */
export function settleFocus(root, { picked }) {
  const active = document.activeElement;
  const targets = [...root.querySelectorAll("#stage [data-moves]")].map((target) => target.id + target.dataset.moves).join();
  const litUp = picked && targets !== lastTargets;
  lastTargets = targets;
  if (!usingKeys || !(active === document.body || root.contains(active)) || active.closest("[data-stays-open]")) return;

  const find = (selector) => [...root.querySelectorAll(selector)].find(isShown);
  const onBoard = () => find(`#stage [data-moves][tabindex="0"]`) ?? find("#stage [data-moves]");
  const primary = () => find("#curtain button") ?? find("[data-next]") ?? find("#coach .primary") ?? find("#prompt-buttons .primary");
  // A pick that lights up targets hands focus on to them. One that changes a selection keeps it.
  const handedOn = litUp && !active.matches("#stage [data-moves]") && (find("[data-next]") ?? onBoard());
  // A target that has been played can still be explored, but the player is done with it.
  const played = active === lastActivated && !active.matches(TARGET);
  if (played) lastActivated = null;
  const lost = played || active === document.body || active.id === "prompt" || !active.matches(STOP);
  if (!handedOn && !lost && !find("#curtain")) return;
  // While others move, focus waits on the prompt. On a pick that only shows something, it would stay into the next turn.
  const anything = () => (find(".my-turn") && find("#stage [data-pick]")) ?? find("#prompt-buttons :is([data-moves], [data-pick])");
  const next = handedOn || (primary() ?? onBoard() ?? anything());
  (next ?? find("#prompt"))?.focus({ preventScroll: !next });
}

export function watchKeys(root, { activate, escape }) {
  addEventListener("pointerdown", () => (usingKeys = false), true);
  addEventListener("keydown", () => (usingKeys = true), true);
  addEventListener("keydown", (event) => event.key === "Escape" && escape());

  root.addEventListener("focusin", ({ target }) => {
    const group = target.parentElement?.closest("[data-roving]");
    if (!group || !target.matches(STOP)) return;
    makeTabStop(group, target);
    lastPlace = centreOf(target);
  });

  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const group = target.closest("[data-roving]");
    if ((key === "Enter" || key === " ") && target.matches(TARGET)) {
      event.preventDefault();
      lastActivated = target;
      if (!event.repeat) activate(target);
    } else if (group && target.matches(STOP) && (key in ARROWS || key === "Home" || key === "End")) {
      event.preventDefault();
      const targets = stopsOf(group).filter((stop) => stop.matches(TARGET));
      const stops = event.shiftKey || !targets.includes(target) ? stopsOf(group) : targets;
      (key in ARROWS ? neighbour(stops, target, ARROWS[key]) : stops.at(key === "Home" ? 0 : -1))?.focus();
    }
  });
}
