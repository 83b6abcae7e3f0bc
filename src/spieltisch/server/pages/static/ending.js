// The final score: its steps are revealed one after another, and the totals follow them.

import { openTable } from "./api.js";
import { prefersStillness } from "./motion.js";
import { hideTip } from "./tips.js";

// Long enough to see the last move land.
const CURTAIN_CALL_MS = 1000;
const STEP_MS = 1100;

const dialog = document.getElementById("ending");
let shown = null;
let timer = 0;

const pointsOf = (row) => JSON.parse(row.dataset.points);

/** Show the totals without the steps that are still to come. */
function total() {
  const footer = dialog.querySelector("tfoot tr");
  const coming = [...dialog.querySelectorAll(".ending-step.coming")].map(pointsOf);
  footer.querySelectorAll("td").forEach((cell, seat) => {
    const points = coming.reduce((sum, step) => sum - step[seat], pointsOf(footer)[seat]);
    cell.textContent = String(points).replace("-", "−");
  });
}

function finish() {
  clearTimeout(timer);
  for (const step of dialog.querySelectorAll(".coming")) step.classList.remove("coming");
  dialog.classList.remove("counting");
  if (shown) total();
}

function revealNext() {
  const step = dialog.querySelector(".coming");
  if (!step) return finish();
  step.classList.remove("coming");
  total();
  timer = setTimeout(revealNext, STEP_MS);
}

export function openEnding() {
  if (dialog.open) return;
  clearTimeout(timer);
  hideTip();
  dialog.showModal();
  if (dialog.classList.contains("counting")) timer = setTimeout(revealNext, STEP_MS);
}

/** `html` is null while the game runs. Only someone who saw it end gets the count. */
export function settleEnding(html, { witnessed }) {
  if (html === shown) return;
  finish();
  shown = html;
  dialog.innerHTML = html ?? "";
  if (!html) return dialog.close();
  if (witnessed && !prefersStillness()) {
    dialog.classList.add("counting");
    for (const step of dialog.querySelectorAll(".ending-step")) step.classList.add("coming");
    total();
  }
  timer = setTimeout(openEnding, witnessed ? CURTAIN_CALL_MS : 0);
}

dialog.addEventListener("close", finish);
dialog.addEventListener("click", ({ target }) => {
  finish();
  const rematch = target.closest("[data-open-table]");
  if (rematch) openTable(JSON.parse(rematch.dataset.openTable), document.getElementById("ending-problem"));
});
