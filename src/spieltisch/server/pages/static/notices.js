// What the table page says about itself: offline, a refusal, a lost seat, a deleted table.

import { showProblem } from "./api.js";

const PROBLEM_MS = 8000;

const byId = (id) => document.getElementById(id);
/** What is broken: true if the server cannot be reached, or else the sentence with which it refuses. */
const trouble = { socket: false, drawing: false, move: false };
let unsent = false;
let problemTimer = 0;

export function report(part, broken) {
  trouble[part] = broken;
  showTrouble();
}

/** Say whether a move still has to reach the server. */
export function tellUnsent(waiting) {
  unsent = waiting;
  showTrouble();
}

function showTrouble() {
  const line = byId("offline");
  const broken = trouble.drawing || trouble.socket || trouble.move;
  const text = broken === true ? line.dataset[unsent ? "unsent" : "text"] : broken || "";
  if (line.textContent === text) return;
  if (!line.textContent) byId("problem").replaceChildren();
  line.textContent = text;
}

export function complain(refusal) {
  const said = byId("offline").textContent;
  if (said && (!refusal.message || refusal.message === said)) return;
  showProblem(byId("problem"), refusal);
  clearProblemSoon();
}

export function tellNotMade() {
  byId("problem").textContent = byId("offline").dataset.notMade;
  clearProblemSoon();
}

function clearProblemSoon() {
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => byId("problem").replaceChildren(), PROBLEM_MS);
}

/** `cause` is "replaced", "handed", "left", "resigned" or "invalid". */
export function tellUnseated(cause) {
  const notice = byId("unseated");
  notice.hidden = false;
  notice.querySelector("p").textContent = notice.dataset[cause];
}

export function tellDeleted() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const part of document.querySelectorAll(".table-layout, .site-nav")) {
    part.hidden = true;
  }
  byId("deleted").hidden = false;
  const heading = byId("deleted").querySelector("h2");
  document.title = heading.textContent;
  heading.focus();
}

byId("unseated").querySelector("button").addEventListener("click", () => (byId("unseated").hidden = true));
byId("problem").addEventListener("click", () => byId("problem").replaceChildren());
