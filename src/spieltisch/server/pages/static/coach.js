// The coach on the table page: what a lesson allows and marks, and which hint stands out on the board.

import { isDrawn, point, reveal } from "./pointers.js";
import { restTips } from "./tips.js";

const byId = (id) => document.getElementById(id);
const root = byId("table");
const drawnOf = (ids) => ids.map(byId).filter((element) => element && isDrawn(element));
const plays = (target, moves) => JSON.stringify(JSON.parse(target.dataset.moves)) === JSON.stringify(moves);

let lastRevealed = "";
let chosenHint = "1";

/** Done to a drawing before it enters the page: a target that the lesson does not allow only says so. */
export function holdBack(drawing, lesson) {
  if (!lesson?.allowed) return;
  const { laterRead, laterMove } = drawing.getElementById("coach").dataset;
  const why = lesson.allowed.length || lesson.click ? laterMove : laterRead;
  for (const target of drawing.querySelectorAll("[data-moves]")) {
    if (lesson.allowed.some((moves) => plays(target, moves))) continue;
    target.removeAttribute("data-moves");
    target.setAttribute("data-later", "");
    if (target.matches("button, [role=button]")) target.setAttribute("aria-disabled", "true");
    target.dataset.tip = [target.dataset.tip, why].filter(Boolean).join("\n");
  }
}

function targetOf({ moves, pick }) {
  const fits = (target) => (moves.length ? plays(target, moves) : target.dataset.pick === pick);
  const targets = [...root.querySelectorAll(moves.length ? "[data-moves]" : "[data-pick]")].filter(fits);
  return targets.find(isDrawn) ?? targets[0];
}

function showLesson({ lesson, version, pick }) {
  const next = lesson.click && targetOf(lesson.click);
  const pieces = lesson.point.map(byId).filter(Boolean).filter((piece) => piece !== next);
  next?.setAttribute("data-next", "");
  // Once for each thing to look at, so that the learner can scroll away from it.
  const moment = `${version} ${lesson.step} ${pick}`;
  if (moment !== lastRevealed) {
    restTips();
    reveal(next ? [next, ...pieces] : pieces);
  }
  lastRevealed = moment;
  const rings = pieces.map((element) => ({ element, kind: "shown" }));
  point(next ? [...rings, { element: next, kind: "next" }] : rings);
}

function showHints({ revealing }) {
  const rings = [];
  for (const hint of root.querySelectorAll("[data-hint]")) {
    const { hint: label, marks } = hint.dataset;
    const chosen = label === chosenHint;
    const pieces = drawnOf(marks.split(" ").filter(Boolean));
    hint.classList.toggle("chosen", chosen);
    hint.querySelector(".hint-head").setAttribute("aria-pressed", chosen);
    // The others show only the piece that tells them apart.
    rings.push(...pieces.slice(0, chosen ? undefined : 1).map((element) => ({ element, label, kind: chosen ? "hinted strong" : "hinted" })));
  }
  if (revealing) reveal(rings.filter(({ label }) => label === chosenHint).map(({ element }) => element));
  point(rings);
}

/** After a drawing. Returns whether the coach has seen to what is in sight. */
export function settleCoach(drawing, previous) {
  const fresh = drawing.hints && !(previous?.hints && previous.version === drawing.version);
  if (fresh) chosenHint = "1";
  if (drawing.lesson) showLesson(drawing);
  else showHints({ revealing: fresh });
  if (fresh && document.activeElement === byId("hint")) root.querySelector(".hint-head").focus({ preventScroll: true });
  return Boolean(drawing.lesson?.allowed || drawing.lesson?.point.length || drawing.hints);
}

function choose({ target, type, pointerType }) {
  const hint = target.closest?.("[data-hint]")?.dataset.hint;
  const hovering = type === "pointerover";
  // On a phone the card changes its height with the hint, which must not happen between press and release.
  if (!hint || pointerType === "touch" && hovering || type === "focusin" && !target.matches(":focus-visible")) return;
  if (hovering && (hint === chosenHint || getComputedStyle(byId("hint-list")).display === "grid")) return;
  chosenHint = hint;
  showHints({ revealing: !hovering && target.closest(".hint-head") !== null });
}

for (const type of ["pointerover", "focusin", "click"]) root.addEventListener(type, choose);
