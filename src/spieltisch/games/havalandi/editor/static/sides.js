// The two sides of the board in the draft of the pack.

import { draft } from "/editors/static/draft.js";
import { Grid } from "./grid.js";
import { problemsOf } from "./problems.js";
import { say } from "./texts.js";

export const SITES_NEEDED = JSON.parse(document.getElementById("hb").dataset.sitesNeeded);

class Side {
  /** The rows that a smaller size has cut off, which a larger one brings back. */
  #largest = new Grid(0);

  constructor(name) {
    this.name = name;
    this.builtin = draft.builtin.boards[name];
    this.builtinGrid = Grid.read(this.builtin);
  }

  /** Undefined if the pack lacks this side. The first stroke then adds it. */
  get board() {
    return draft.pack.boards[this.name];
  }

  get grid() {
    return this.board ? Grid.read(this.board) : new Grid(this.builtinGrid.size);
  }

  get bonus() {
    return (this.board ?? this.builtin).pavilion_bonus;
  }

  get obstacles() {
    return this.board ? problemsOf(this.grid, this.name, SITES_NEEDED).filter(({ blocking }) => blocking) : [];
  }

  get state() {
    if (!this.board) return "absent";
    return this.obstacles.length ? "unfinished" : this.board.source;
  }

  /** What is changed is the owner's, unless it has become the built-in board again. */
  write({ grid = this.grid, bonus = this.bonus }, stroke = null) {
    if (grid.equals(this.grid) && bonus === this.bonus) return;
    const builtin = grid.equals(this.builtinGrid) && bonus === this.builtin.pavilion_bonus;
    const board = builtin ? structuredClone(this.builtin) : { source: "owner", pavilion_bonus: bonus, ...grid.written() };
    draft.change((pack) => (pack.boards[this.name] = board), stroke);
  }

  resize(size) {
    const { grid } = this;
    this.#largest = grid.resized(Math.max(grid.size, this.#largest.size), this.#largest);
    this.write({ grid: this.#largest.resized(size) });
  }

  clear(size = this.grid.size) {
    this.#largest = new Grid(0);
    this.write({ grid: new Grid(size) });
  }

  restore() {
    this.#largest = new Grid(0);
    this.write({ grid: this.builtinGrid, bonus: this.builtin.pavilion_bonus });
  }
}

export const sides = Object.fromEntries(Object.keys(draft.builtin.boards).map((name) => [name, new Side(name)]));

draft.placeName = ([, side]) => (side in sides ? say("side", { side }) : draft.pack.name);

// The server speaks of the pack's file. Where the editor knows the cause, its words are clearer.
draft.addEventListener("check", () => {
  const language = document.documentElement.lang;
  if (!draft.mistakes.length || draft.mistakes.some((mistake) => mistake.reworded)) return;
  const ours = Object.values(sides).flatMap(({ name, obstacles }) =>
    obstacles.map(({ text }) => ({ path: ["boards", name], text, language, reworded: true })),
  );
  const others = draft.mistakes.filter(({ path }) => !ours.some((mistake) => mistake.path[1] === path[1]));
  // After the listeners that are still to hear of this check.
  if (ours.length) queueMicrotask(() => draft.refuse([...ours, ...others]));
});
