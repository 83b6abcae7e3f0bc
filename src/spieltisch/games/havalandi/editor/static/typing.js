// Painting by keyboard. On the board a brush's key paints and moves on, so a map can be typed row by row.

import { FLAG, Stroke, chooseBrush, reach, toggleFilling } from "./brushes.js";
import { cellOf, drawCursor } from "./drawing.js";
import { centreOf } from "./geometry.js";
import { BLANK, hexAt, isPavilion, isSite, placeOf } from "./grid.js";

/** Whether a key is meant for the editor, not for a text field, a dialog or the browser. */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
  return !(ctrlKey || metaKey || altKey || target.closest("dialog, textarea, select, input:not([type=radio], [type=checkbox], [type=range], [type=file])"));
}

function brushOf(key) {
  if (key === "x") return BLANK;
  return key.length === 1 && (isSite(key) || isPavilion(key) || key === FLAG) ? key : null;
}

function step(grid, hex, key) {
  const [row, place] = placeOf(hex);
  // Rows are offset by half a hex, so going straight up or down takes the two diagonals in turn.
  const inRow = (to, wanted) => grid.find(to, Math.max(0, Math.min(to, wanted))) ?? hex;
  return {
    ArrowLeft: Math.max(0, hex - 1),
    ArrowRight: Math.min(grid.hexes.length - 1, hex + 1),
    ArrowUp: inRow(row - 1, place - ((row + 1) % 2)),
    ArrowDown: inRow(row + 1, place + (row % 2)),
    Home: hexAt(row, 0),
    End: hexAt(row, row),
  }[key];
}

export class Typist {
  hex = 0;

  constructor(svg, view, easel) {
    Object.assign(this, { svg, view, easel });
    // A click gives the board no focus: with a hand on the mouse, a brush's key only takes up the brush.
    svg.addEventListener("mousedown", (event) => event.preventDefault());
    svg.addEventListener("pointerdown", () => document.activeElement.blur());
    svg.addEventListener("focusin", () => this.goTo(this.hex));
    svg.addEventListener("focusout", () => drawCursor([]));
    document.addEventListener("keydown", (event) => isShortcut(event) && this.press(event));
  }

  /** After a drawing: the board is one stop for the Tab key, and keeps the focus if it had it. */
  settle(focused) {
    this.hex = Math.min(this.hex, this.easel.grid.hexes.length - 1);
    cellOf(this.hex).tabIndex = 0;
    if (focused) this.goTo(this.hex);
  }

  goTo(hex) {
    cellOf(this.hex).tabIndex = -1;
    this.hex = hex;
    cellOf(hex).tabIndex = 0;
    cellOf(hex).focus({ preventScroll: true });
    this.view.reveal(centreOf(hex));
    drawCursor([hex]);
  }

  paint(hexes, brush) {
    this.easel.keep(new Stroke(this.easel.grid, brush).cover(hexes));
  }

  press(event) {
    const key = event.key.toLowerCase();
    const brush = brushOf(key);
    if (brush) chooseBrush(brush);
    else if (key === "b") toggleFilling();
    else if (key === "+" || key === "-") this.view.zoomBy(key === "+" ? 1.5 : 1 / 1.5);
    if (this.svg.contains(event.target) && this.pressOnBoard(event, brush)) event.preventDefault();
  }

  pressOnBoard({ key, shiftKey }, brush) {
    const [{ grid }, { hex }] = [this.easel, this];
    const next = step(grid, hex, key);
    if (brush) {
      this.paint([hex]);
      if (brush !== FLAG) this.goTo(step(grid, hex, "ArrowRight"));
    } else if (next !== undefined) {
      this.goTo(next);
      if (shiftKey) this.paint([hex, next]);
    } else if (key === " " || key === "Enter") this.paint(reach(grid, hex));
    else if (key === "Delete") this.paint([hex], BLANK);
    else if (key === "Backspace") {
      this.goTo(step(grid, hex, "ArrowLeft"));
      this.paint([this.hex], BLANK);
    } else return false;
    return true;
  }
}
