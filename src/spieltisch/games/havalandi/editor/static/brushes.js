// The chosen brush, and what a stroke of it does. A brush is a ground, or the flag.

import { BLANK } from "./grid.js";

export const FLAG = "f";

const palette = document.getElementById("hb-brushes");
const filling = document.getElementById("hb-fill");
const pavilion = document.getElementById("hb-brush-pavilion");
const colours = document.getElementById("hb-colours");

export const brush = () => palette.querySelector("[name=brush]:checked").value;
export const isFilling = () => filling.checked && brush() !== FLAG;
export const toggleFilling = () => filling.click();

export function chooseBrush(value) {
  const colour = colours.querySelector(`[value="${value}"]`);
  if (colour) {
    colour.checked = true;
    pavilion.value = value;
    pavilion.parentNode.querySelector("[data-house]").setAttribute("href", `#hb-art-house-${value}`);
    pavilion.parentNode.querySelector("kbd").textContent = value;
  }
  palette.querySelector(`[name=brush][value="${value}"]`).checked = true;
}

// A click on the colour that is already chosen also takes up the pavilion brush.
colours.addEventListener("click", ({ target }) => target.name === "colour" && chooseBrush(target.value));

/** The hexes that the brush would change if it were put down here. */
export function reach(grid, hex) {
  return isFilling() ? grid.joined(hex, (ground) => ground === grid.grounds[hex]) : [hex];
}

/** All from putting the brush down to lifting it. It paints on a copy of the grid. */
export class Stroke {
  touched = new Set();

  constructor(grid, paint = brush()) {
    Object.assign(this, { grid: grid.copy(), paint });
  }

  cover(hexes) {
    const { grid, paint } = this;
    for (const hex of hexes) {
      // The first hex decides whether a stroke sets flags or takes them away.
      this.raising ??= !grid.flags.has(hex);
      if (paint === BLANK || (paint === FLAG && !this.raising)) grid.flags.delete(hex);
      else if (paint === FLAG) grid.flags.add(hex);
      if (paint !== FLAG) grid.grounds[hex] = paint;
      if (paint !== FLAG) this.touched.add(hex);
    }
    return this;
  }
}
