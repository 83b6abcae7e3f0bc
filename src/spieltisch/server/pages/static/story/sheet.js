// The sheet over the prompt, which holds a line of the log while the board shows its place.

import { reveal } from "../pointers.js";
import { closeCoveringPanels } from "../frame/side-panels.js";
import { elementsOf, markCurrent, placesOf, ring } from "./lines.js";

const byId = (id) => document.getElementById(id);
const sheet = byId("step");

/** `lines` is markup whose elements name their lines in `data-line`. `places` are ids. */
export function openSheet({ lines, places, count = "" }) {
  sheet.hidden = false;
  byId("step-count").textContent = count;
  byId("step-lines").innerHTML = lines;
  closeCoveringPanels();
  reveal(elementsOf(places));
  ring(places, "step");
  markCurrent([...sheet.querySelectorAll("[data-line]")].map(({ dataset }) => dataset.line));
}

/** Show the place of one of the log's lines on the board as it is. */
export function showLine(line) {
  openSheet({ lines: `<p data-line="${line.id}">${line.innerHTML}</p>`, places: placesOf(line) });
}

/** Returns whether it was open. */
export function closeSheet() {
  if (sheet.hidden) return false;
  sheet.hidden = true;
  // A line may be a secret, which must not linger behind the curtain.
  byId("step-lines").replaceChildren();
  ring([], "step");
  markCurrent([]);
  return true;
}

byId("step-close").addEventListener("click", closeSheet);
