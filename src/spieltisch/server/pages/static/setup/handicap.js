// The handicap on the set-up page: off, the even numbers, or the host's own. A game may offer none.

import { isReal } from "./real-table.js";

const panel = document.getElementById("handicap");
const modes = [...document.querySelectorAll("[name=handicap]")];
const ownFields = [...document.querySelectorAll("#handicap-own input")];

const mode = () => modes.find((input) => input.checked)?.value;

const preselected = mode();
/** The mode that was asked for, even if it is not offered to so many players. */
let wanted = preselected;
/** Whether the person has chosen that mode. A table with real dice takes no preselected handicap. */
let chosen = false;
// A click on the mode that is checked already sends no "input".
for (const type of ["click", "input"]) {
  panel?.addEventListener(type, ({ target }) => {
    if (modes.includes(target)) [wanted, chosen] = [target.value, true];
  });
}

/** What the browser keeps of the panel. */
export const handicapToStore = () => ({ mode: wanted, chosen, points: ownFields.map((field) => field.value) });

export function restoreHandicap(stored) {
  if (modes.some((input) => input.value === stored?.mode)) wanted = stored.mode;
  chosen = stored?.chosen ?? wanted !== preselected;
  ownFields.forEach((field, seat) => (field.value = stored?.points?.[seat] ?? ""));
}

export function showHandicap(players) {
  if (!panel) return;
  const alone = players === 1;
  const shown = wanted === "even" && (alone || (isReal() && !chosen)) ? "off" : wanted;
  for (const input of modes) {
    input.checked = input.value === shown;
    input.closest("label").hidden = input.disabled = alone && input.value === "even";
  }
  for (const part of panel.querySelectorAll("[data-mode]")) part.hidden = !part.dataset.mode.split(" ").includes(shown);
  for (const part of panel.querySelectorAll("[data-seat]")) part.hidden = Number(part.dataset.seat) >= players;
  // A disabled field cannot hold back the form with a bad number that nobody sees.
  ownFields.forEach((field, seat) => (field.disabled = shown !== "own" || seat >= players));
}

/** Show the even numbers that the server has named for the form, or none. */
export function showEvenPoints(points) {
  document.querySelectorAll("#handicap-even b").forEach((number, seat) => {
    number.textContent = points?.[seat] === undefined ? "–" : `+${points[seat]}`;
  });
}

/** The handicap among the options of the new game. */
export function handicapOptions() {
  if (mode() === "even") return { handicap: "even" };
  const points = ownFields.filter((field) => !field.disabled).map((field) => Number(field.value));
  return points.some(Boolean) ? { handicap: points } : {};
}
