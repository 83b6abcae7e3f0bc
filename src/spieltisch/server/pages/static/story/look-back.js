// Steps through earlier moves on the table's board. The present waits meanwhile, and nothing can be played.

import { ask } from "../api.js";
import { parseDrawing, showDrawing } from "../frame/frame.js";
import { deselect } from "../frame/selection.js";
import { TARGET } from "../keyboard.js";
import { skipAnimations } from "../motion.js";
import { complain } from "../notices.js";
import { isDrawn } from "../pointers.js";
import { bearer, id } from "../seat.js";
import { watchLines } from "./lines.js";
import { closeSheet, openSheet } from "./sheet.js";

const PAST_PARTS = ["seats", "purse", "tabs", "stage"];
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

const byId = (name) => document.getElementById(name);
const root = byId("table");
const keyOf = (line) => line.id.replace("log-", "");

let table = null;
/** The first line of the steps, the step that is drawn, what began it, and the newest drawing that waits. */
let looking = null;
let requests = 0;

export const isLookingBack = () => looking !== null;

async function go(line, { travel = false } = {}) {
  const request = ++requests;
  const query = new URLSearchParams({ lang: document.documentElement.lang, since: looking.since, line, ...table.query() });
  const step = await ask(`/tables/${id}/past?${query}`, { token: bearer() }).catch((refusal) => void complain(refusal));
  if (request !== requests) return;
  if (step) draw(step, travel);
  else endLookingBack();
}

/** The prompt and the side panels stay those of the present, so that the board keeps its size. */
function draw(step, travel) {
  const first = !looking.step;
  looking.step = step;
  const [drawing, past] = [table.present().html, step.html].map(parseDrawing);
  for (const target of past.querySelectorAll(TARGET)) {
    for (const name of ["data-moves", "data-pick", "data-action"]) target.removeAttribute(name);
  }
  for (const part of PAST_PARTS) drawing.getElementById(part).replaceWith(past.getElementById(part));
  drawing.getElementById("curtain")?.remove();
  for (const part of drawing.querySelectorAll("#prompt-bar, #coach, #whole-log")) part.setAttribute("inert", "");
  deselect();
  showDrawing(drawing, { travel });
  if (!travel) skipAnimations(root);
  document.body.toggleAttribute("data-looking-back", true);
  for (const way of ["previous", "next"]) byId(`step-${way}`).setAttribute("aria-disabled", !step[way]);
  openSheet(step);
  if (first) byId(step.next ? "step-next" : "step-close").focus({ preventScroll: true });
}

function begin(since, line, opener) {
  looking = { ...looking, since, opener: opener.id };
  go(line);
}

function stepTo(way) {
  if (looking?.step?.[way]) go(looking.step[way], { travel: way === "next" });
}

function stop() {
  requests++;
  looking = null;
  closeSheet();
  document.body.toggleAttribute("data-looking-back", false);
}

/** Return to the present. Returns whether the viewer was looking back. */
export function endLookingBack() {
  if (!looking) return false;
  const { opener, waiting } = looking;
  stop();
  table.show(waiting ?? table.present());
  skipAnimations(root);
  [byId(opener), byId("prompt")].find((each) => each && isDrawn(each))?.focus({ preventScroll: true });
  return true;
}

/** Whether a new drawing has to wait. One that the viewer must not miss ends the look back instead. */
export function mustWait(drawing) {
  if (!looking) return false;
  const present = table.present();
  const same = (pick) => pick(drawing) === pick(present);
  const calm = same((each) => each.viewer) && same((each) => each.curtain) && same((each) => each.undone?.version);
  if (calm && same((each) => each.deciding) && same((each) => each.ending)) looking.waiting = drawing;
  else stop();
  return looking !== null;
}

/** `present()` is the drawing last shown, `show` shows one, and `query()` says who is at the screen. */
export function watchLookingBack(page) {
  table = page;
  watchLines((line) => begin(keyOf(line), keyOf(line), line));
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-since]");
    if (button) begin(button.dataset.since, button.dataset.since, button);
  });
  for (const way of Object.values(KEYS)) byId(`step-${way}`).addEventListener("click", () => stepTo(way));
  byId("step").addEventListener("keydown", ({ key }) => stepTo(KEYS[key]));
  byId("step-close").addEventListener("click", endLookingBack);
}
