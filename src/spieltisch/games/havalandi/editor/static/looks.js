// What each hex looks like in a photo. A colour is two hues and a brightness, as logarithms, which make shade an offset.

import { RADIUS, centreOf } from "./geometry.js";
import { straightened } from "./perspective.js";

const SCALE = 0.5;
// As shares of a hex's radius. The rim ends short of the border, so that the fit may be a little off.
const CORE = 0.4;
const RIM = [0.52, 0.76];

const logarithms = Float64Array.from({ length: 256 }, (_, value) => Math.log(value + 8));

/** The function that gives a quantile of each part of these colours. */
function quantilesOf(colours) {
  const sorted = [0, 1, 2].map((part) => Float64Array.from(colours, (colour) => colour[part]).sort());
  return (share) => sorted.map((values) => values[Math.floor(share * values.length)]);
}

/**
 * For each hex, the median colours of its `rim` and its `core`, which a printed flag hardly moves, and the `spread` of
 * its pattern. `low` and `high` are its outlying colours, which show a small roof.
 */
export function looksOf(grid, { pixels, fit }) {
  const { data, width, bounds } = straightened(pixels, grid.size, fit, SCALE, 2);
  const radius = RADIUS * SCALE;
  return grid.hexes.map((hex) => {
    const [left, top] = [(centreOf(hex).x - bounds.x) * SCALE - 0.5, (centreOf(hex).y - bounds.y) * SCALE - 0.5];
    const [rim, core, all] = [[], [], []];
    for (let y = Math.ceil(top - radius); y < top + radius; y++) {
      for (let x = Math.ceil(left - radius); x < left + radius; x++) {
        const out = Math.hypot(x - left, y - top) / radius;
        if (out > RIM[1]) continue;
        const [red, green, blue] = [0, 1, 2].map((part) => logarithms[data[4 * (y * width + x) + part]]);
        const colour = [red - green, blue - green, (red + green + blue) / 3];
        all.push(colour);
        if (out < CORE) core.push(colour);
        if (out > RIM[0]) rim.push(colour);
      }
    }
    const at = quantilesOf(all);
    const spread = at(0.7).map((high, part) => high - at(0.3)[part]);
    return { rim: quantilesOf(rim)(0.5), core: quantilesOf(core)(0.5), low: at(0.1), high: at(0.9), spread };
  });
}
