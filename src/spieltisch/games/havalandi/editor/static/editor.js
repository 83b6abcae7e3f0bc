// The board editor: joins the brushes, the drawing and the photo to the draft of the pack.

import { draft } from "/editors/static/draft.js";
import { drawBoard } from "./drawing.js";
import { BLANK } from "./grid.js";
import { guess } from "./guessing.js";
import { looksOf } from "./looks.js";
import { paintByPointer } from "./pointing.js";
import { problemsOf, tracingProblems } from "./problems.js";
import { report } from "./report.js";
import { SITES_NEEDED, sides } from "./sides.js";
import { say } from "./texts.js";
import { Tracing } from "./tracing.js";
import { Typist } from "./typing.js";
import { View } from "./view.js";

const ZOOM_STEP = 1.5;

const part = (name) => document.getElementById(`hb-${name}`);
const [svg, bonus, advice] = ["board", "bonus", "guessed"].map(part);

let side = sides[location.hash.slice(1)] ?? Object.values(sides).find(({ board }) => board);
/** For each side, the suggestions that the user has not painted over, by hex. */
const suggestions = Object.fromEntries(Object.keys(sides).map((name) => [name, new Map()]));

const easel = {
  grid: side.grid,
  preview: ({ grid }) => paint(grid),
  redraw: draw,
  keep({ grid, touched }) {
    for (const hex of touched) suggestions[side.name].delete(hex);
    if (grid.equals(side.grid)) draw();
    else side.write({ grid });
  },
};
const tracing = new Tracing(svg, { changed: draw, fitted });
const view = new View(svg, () => {
  tracing.draw();
  part("further").ariaDisabled = String(view.zoom === 1);
});
const typist = new Typist(svg, view, easel);
paintByPointer(svg, view, easel);

const standing = (grid) => [...suggestions[side.name].values()].filter(({ hex, ground }) => grid.grounds[hex] === ground);

function paint(grid) {
  const problems = problemsOf(grid, side.name, SITES_NEEDED);
  const doubtful = tracing.photo ? standing(grid).filter((each) => each.doubtful) : [];
  const hexes = doubtful.map(({ hex }) => hex);
  drawBoard(grid, problems, hexes);
  report(grid, [...tracingProblems(tracing.fitsBadly, hexes), ...problems], SITES_NEEDED);
}

function draw() {
  const focused = svg.contains(document.activeElement);
  const { grid } = side;
  easel.grid = grid;
  draft.options = { side: side.name };
  view.frame(grid.size);
  tracing.show(side.name, grid.size);
  paint(grid);
  typist.settle(focused);
  part("size").value = grid.size;
  if (bonus.valueAsNumber !== side.bonus) showBonus();
  if (!standing(grid).length) advice.textContent = advice.dataset.advice;
  part("sides").querySelector(`[value=${side.name}]`).checked = true;
  for (const { name, state } of Object.values(sides)) {
    Object.assign(part(`state-${name}`), { textContent: say(state), className: `hb-${state}` });
  }
}

function showBonus() {
  bonus.value = side.bonus;
  part("bonus-problem").textContent = "";
}

function turnTo(name) {
  side = sides[name];
  history.replaceState(history.state, "", `#${name}`);
  draw();
}

/** A stand-in would only hide a new photo. Undo brings it back. */
function fitted(size, isNew) {
  if (isNew && side.board?.source === "house") side.clear(size);
  else side.resize(size);
}

function suggest() {
  const { grid } = side;
  const open = [...grid.where((ground) => ground === BLANK), ...standing(grid).map(({ hex }) => hex)];
  const examples = new Set(grid.grounds.filter((_, hex) => !open.includes(hex)));
  if (!open.length || examples.size < 2) return advice.replaceChildren(say(open.length ? "fewExamples" : "nothingToGuess"));
  tracing.claim();
  const guesses = guess(grid, looksOf(grid, tracing.photo), open);
  suggestions[side.name] = new Map(guesses.map((each) => [each.hex, each]));
  for (const { hex, ground } of guesses) grid.grounds[hex] = ground;
  easel.keep({ grid, touched: [] });
  advice.textContent = say("guessed", { count: guesses.length });
  svg.scrollIntoView({ block: "nearest" });
}

part("sides").addEventListener("change", ({ target }) => turnTo(target.value));
part("closer").addEventListener("click", () => view.zoomBy(ZOOM_STEP));
part("further").addEventListener("click", () => view.zoomBy(1 / ZOOM_STEP));
part("guess").addEventListener("click", suggest);
for (const [name, start] of [["blank", "clear"], ["builtin", "restore"]]) {
  part(name).addEventListener("click", () => {
    suggestions[side.name].clear();
    side[start]();
    svg.scrollIntoView({ block: "nearest" });
  });
}
part("size").addEventListener("change", ({ target }) => side.resize(Number(target.value)));
bonus.addEventListener("input", () => {
  const wrong = !bonus.validity.valid && (bonus.value || bonus.validity.badInput);
  part("bonus-problem").textContent = wrong ? part("bonus-problem").dataset.text : "";
  if (bonus.validity.valid) side.write({ bonus: bonus.valueAsNumber }, `bonus ${side.name}`);
});
// The field must not go on showing a number that would not be saved.
bonus.addEventListener("blur", () => (bonus.value = side.bonus));

draft.addEventListener("change", () => {
  document.getElementById("draft-mistakes").open = false;
  draw();
});
draft.addEventListener("lead", ({ detail: { path } }) => {
  if (path[1] in sides) turnTo(path[1]);
  part("check-title").focus();
});
draw();
tracing.recall(Object.keys(sides));
