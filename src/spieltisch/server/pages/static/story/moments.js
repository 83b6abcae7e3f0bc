// Shows big events one after another, each for a few seconds, where they cover no choice. A tap dismisses one.

import { isDrawn } from "../pointers.js";
import { elementsOf } from "./lines.js";

const SHOWN_MS = 3600;
const HURRIED_MS = 2400;
const MOST_WAITING = 4;
const GAP = 10;
const STRIP_HEIGHT = 64;
// Where a moment may lie, as shares of the room that the stage leaves around it. The first is the best.
const SPOTS = [[0.5, 0.3], [0.5, 0], [0.5, 0.65], [0.5, 1], [0, 0], [1, 0], [0, 1], [1, 1]];
const CHOICES = "#stage :is([data-moves], [data-pick], button), .curtain-card";

const root = document.getElementById("table");
const boxOf = (element) => element.getBoundingClientRect();

let waiting = [];
let shown = null;
let timer = 0;

/** Returns whether there was a moment to dismiss. */
export function dismissMoment() {
  if (!shown) return false;
  shown.element.remove();
  shown = null;
  showNext();
  return true;
}

function showNext() {
  clearTimeout(timer);
  // A tab in the background keeps its moments for when the player returns.
  if (!waiting.length || document.hidden) return;
  const { html, places = [] } = waiting.shift();
  const element = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  // The live region reads out the same events.
  element.setAttribute("aria-hidden", "true");
  element.addEventListener("click", dismissMoment);
  shown = { element: document.body.appendChild(element), places, spot: null };
  place();
  timer = setTimeout(dismissMoment, waiting.length || element.matches(".brief") ? HURRIED_MS : SHOWN_MS);
}

function place() {
  if (!shown) return;
  const { element, places } = shown;
  const stage = boxOf(document.getElementById("stage"));
  element.classList.remove("strip");
  element.style.cssText = "";
  const { offsetWidth: width, offsetHeight: height } = element;
  const cornerOf = ([across, down]) => ({
    x: stage.left + GAP + across * (stage.width - width - 2 * GAP),
    y: stage.top + GAP + down * (stage.height - height - 2 * GAP),
  });
  const avoids = (elements) => {
    const boxes = elements.filter(isDrawn).map(boxOf);
    return (spot) => {
      const { x, y } = cornerOf(spot);
      return boxes.every((box) => box.right < x || box.left > x + width || box.bottom < y || box.top > y + height);
    };
  };
  const free = SPOTS.filter(avoids([...root.querySelectorAll(CHOICES)]));
  // It stays where it is for as long as it may, so that it can be read.
  if (!free.includes(shown.spot)) shown.spot = free.find(avoids(elementsOf(places))) ?? free[0];
  if (shown.spot) {
    const { x, y } = cornerOf(shown.spot);
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  } else {
    const { left, top, right, bottom } = roomForStrip();
    element.classList.add("strip");
    Object.assign(element.style, { translate: `${left}px ${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
  }
}

/** Below the prompt where that has a column to itself, or else in the bar, beside the viewer's own seat. */
function roomForStrip() {
  const [words, buttons] = elementsOf(["prompt", "prompt-buttons"]).map(boxOf);
  if (buttons && buttons.top - words.bottom > STRIP_HEIGHT + 2 * GAP) {
    return { left: words.left, right: words.right, top: words.bottom + GAP, bottom: Math.min(words.bottom + 2 * STRIP_HEIGHT, buttons.top - GAP) };
  }
  const { left, top } = boxOf(document.getElementById("play"));
  const mine = root.querySelector("#seats .mine");
  const spendable = root.querySelector("#purse > *");
  const purse = spendable && boxOf(document.getElementById("purse"));
  const purseIsBelow = purse && purse.top > 0 && purse.left <= left;
  return {
    left: mine ? boxOf(mine).right + 2 : left,
    right: purse && !purseIsBelow ? boxOf(spendable).left - 2 : innerWidth,
    top: 0,
    bottom: purseIsBelow ? purse.top : top,
  };
}

/** After a drawing. Each moment is `{html, places}`, and `places` are the ids of what it is about. */
export function settleMoments(moments, { dropEarlier }) {
  waiting = [...(dropEarlier ? [] : waiting), ...moments].slice(-MOST_WAITING);
  if (!shown) showNext();
  else if (dropEarlier) dismissMoment();
  else place();
}

root.addEventListener("panechange", place);
addEventListener("resize", place);
document.addEventListener("visibilitychange", () => shown || showNext());
