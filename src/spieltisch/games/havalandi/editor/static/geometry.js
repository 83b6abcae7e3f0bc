// Where hexes lie in the drawing, as on the table. The top hex is the origin.

import { placeOf } from "./grid.js";

export const RADIUS = 32;
const WIDTH = Math.sqrt(3) * RADIUS;
const ROW_HEIGHT = 1.5 * RADIUS;
const MARGIN = 38;

export const pointAt = (row, place) => ({ x: WIDTH * (place - row / 2), y: ROW_HEIGHT * row });
export const centreOf = (hex) => pointAt(...placeOf(hex));
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
export const written = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
export const between = (one, other, share) => ({ x: one.x + (other.x - one.x) * share, y: one.y + (other.y - one.y) * share });

/** A hex's corner. The side towards direction n runs from corner n to the next. */
export function cornerOf(hex, corner) {
  const [{ x, y }, angle] = [centreOf(hex), ((60 * corner - 30) * Math.PI) / 180];
  return { x: x + RADIUS * Math.cos(angle), y: y + RADIUS * Math.sin(angle) };
}

/** The hex under a point, or null. */
export function hexUnder(grid, point) {
  const above = Math.floor(point.y / ROW_HEIGHT);
  const candidates = [above, above + 1].map((row) => [row, Math.round(point.x / WIDTH + row / 2)]);
  const [first, second] = candidates.map((place) => distance(pointAt(...place), point));
  return grid.find(...candidates[first <= second ? 0 : 1]);
}

/** The board with the airship's track round it. */
export function boundsOf(size) {
  const [half, top] = [pointAt(size - 1, size).x + MARGIN, -ROW_HEIGHT - MARGIN];
  return { x: -half, y: top, width: 2 * half, height: ROW_HEIGHT * size + MARGIN - top };
}

/** The track's three corners, each with two ends, and its other spaces. */
export function trackOf(size) {
  const corners = [[[-1, -1], [-1, 0]], [[size - 1, size], [size, size]], [[size, 0], [size - 1, -1]]];
  const steps = Array.from({ length: size - 1 }, (_, step) => step);
  return {
    corners: corners.map((ends) => ends.map((end) => pointAt(...end))),
    spaces: steps.flatMap((step) => [pointAt(step, step + 1), pointAt(size, step + 1), pointAt(step, -1)]),
  };
}
