// What the table page says about itself: offline, a refusal, a lost seat, a deleted table.

import { showProblem } from "./api.js";

const PROBLEM_MS = 8000;

const byId = (id) => document.getElementById(id);
export const trouble = { socket: false, drawing: false };
let problemTimer = 0;

export function report(part, broken) {
  trouble[part] = broken;
  const line = byId("offline");
  const text = trouble.socket || trouble.drawing ? line.dataset.text : "";
  if (line.textContent !== text) line.textContent = text;
}

export function complain(refusal) {
  showProblem(byId("problem"), refusal);
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => byId("problem").replaceChildren(), PROBLEM_MS);
}

/** `cause` is "replaced", "handed" or "invalid". */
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
