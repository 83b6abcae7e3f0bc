// The final score: its steps are revealed one after another, and the totals follow them.

import { ask, showProblem } from "./api.js";
import { prefersStillness } from "./motion.js";
import { bearer, followRematch, id } from "./seat.js";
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
    dialog.querySelectorAll(".ending-totals b")[seat].textContent = cell.textContent;
  });
}

function setCounting(counting) {
  dialog.classList.toggle("counting", counting);
  document.getElementById("table").toggleAttribute("data-counting", counting);
}

function finish() {
  clearTimeout(timer);
  for (const step of dialog.querySelectorAll(".coming")) step.classList.remove("coming");
  setCounting(false);
  if (shown) total();
}

function revealNext() {
  const step = dialog.querySelector(".coming");
  if (!step) return finish();
  step.classList.remove("coming");
  step.scrollIntoView({ block: "nearest", behavior: "smooth" });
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
  // An ending changes when someone asks for a rematch. That reopens it, without a second count.
  witnessed &&= shown === null;
  shown = html;
  dialog.innerHTML = html ?? "";
  if (!html) return dialog.close();
  if (dialog.open) dialog.querySelector("h2").focus();
  if (witnessed && !prefersStillness()) {
    setCounting(true);
    for (const step of dialog.querySelectorAll(".ending-step")) step.classList.add("coming");
    total();
  }
  timer = setTimeout(openEnding, witnessed ? CURTAIN_CALL_MS : 0);
}

/** Those who may ask for it always do, since the host may have deleted the last one. */
async function rematch(known) {
  try {
    followRematch(known || (await ask(`/api/tables/${id}/rematch?rotate=true`, { token: bearer(), method: "POST" })).id);
  } catch (refusal) {
    showProblem(document.getElementById("ending-problem"), refusal);
  }
}

dialog.addEventListener("close", finish);
dialog.addEventListener("click", ({ target }) => {
  finish();
  const button = target.closest("[data-rematch]");
  if (button) rematch(button.dataset.rematch);
});
