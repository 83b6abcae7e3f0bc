// The list of hints: one of them is chosen, and only its pieces are ringed.

import { point, reveal } from "../pointers.js";

const root = document.getElementById("table");

let chosen = 1;

/** The number of the chosen hint, counted from 1. */
export const chosenHint = () => chosen;

function markChosen({ revealing }) {
  let rings = [];
  for (const hint of root.querySelectorAll("[data-hint]")) {
    const isChosen = Number(hint.dataset.hint) === chosen;
    hint.classList.toggle("chosen", isChosen);
    hint.querySelector(".hint-head").setAttribute("aria-pressed", isChosen);
    if (!isChosen) continue;
    const pieces = hint.dataset.marks.split(" ").map((id) => id && document.getElementById(id));
    rings = pieces.filter(Boolean).map((element, index) => ({ element, kind: index ? "thin" : "shown" }));
  }
  if (revealing) reveal(rings.map(({ element }) => element));
  point(rings, "hints");
}

/** After a drawing. A list that is `fresh` begins with its first hint, which takes the focus. */
export function showHintList({ fresh }) {
  if (fresh) chosen = 1;
  markChosen({ revealing: fresh });
  if (fresh) root.querySelector(".hint-head").focus({ preventScroll: true });
}

root.addEventListener("click", ({ target }) => {
  const hint = target.closest("[data-hint]");
  if (!hint || target.closest(".hint-buttons")) return;
  chosen = Number(hint.dataset.hint);
  markChosen({ revealing: true });
});
