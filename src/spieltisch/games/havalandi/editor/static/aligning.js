// Lays the net of hexes on the borders that a photo shows, and tells whether it lies on them.

import { RADIUS, between, cornerOf, distance } from "./geometry.js";
import { Grid } from "./grid.js";
import { FROM_ABOVE, drawnCorners, fitOf, handlesOf, ontoDrawing, ontoPhoto, straightened } from "./perspective.js";

const SCALE = 0.36;
// Distances are in units of the drawing.
const FARTHEST_CORNER_MOVE = 0.8 * RADIUS;
const SEARCH_STEP = RADIUS / 4;
const CLIMBING_STEPS = [8, 4, 2, 1];
const RIVAL_DISTANCE = 0.5 * RADIUS;
/** How far the middle may be from its place in a photo from above, as a share of the board's edge. */
const FARTHEST_MIDDLE_MOVE = 0.17;
const STARTS = 6;
const LEAST_AGREEMENT = 0.7;

/** Unit vectors across a hex's sides, in the order of `cornerOf`. */
const NORMALS = [0, 1, 2, 3, 4, 5].map((side) => ({ x: Math.cos((side * Math.PI) / 3), y: Math.sin((side * Math.PI) / 3) }));

const moved = (point, way, length) => ({ x: point.x + way.x * length, y: point.y + way.y * length });

function blurred(values, width) {
  for (const stride of [1, width, 1, width]) {
    const before = values.slice();
    for (let at = stride; at < values.length - stride; at++) values[at] = (before[at - stride] + before[at] + before[at + stride]) / 3;
  }
  return values;
}

/** The function that tells how much the straightened photo looks like a hex's `side` at a point. */
function bordersIn(pixels, size, fit) {
  const { data, width, height, bounds } = straightened(pixels, size, fit, SCALE, 2);
  const maps = NORMALS.slice(0, 3).map(({ x, y }) => {
    const map = new Float32Array(width * height);
    for (let at = width; at < map.length - width; at++) {
      let across = 0, along = 0;
      for (let part = 4 * at; part < 4 * at + 3; part++) {
        const right = data[part + 4] - data[part - 4];
        const down = data[part + 4 * width] - data[part - 4 * width];
        across += Math.abs(right * x + down * y);
        along += Math.abs(down * x - right * y);
      }
      // A terrain's pattern changes as much along a side as across it, and cancels out. The roots let faint lines count.
      map[at] = Math.sqrt(across) - Math.sqrt(along);
    }
    return blurred(map, width);
  });
  return (point, side) => {
    const x = (point.x - bounds.x) * SCALE - 0.5;
    const y = (point.y - bounds.y) * SCALE - 0.5;
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return 0;
    const map = maps[side % 3], at = (y | 0) * width + (x | 0), right = x - (x | 0), down = y - (y | 0);
    const above = map[at] + (map[at + 1] - map[at]) * right;
    const below = map[at + width] + (map[at + width + 1] - map[at + width]) * right;
    return above + (below - above) * down;
  };
}

const middleOfSide = (hex, side) => ({ ...between(cornerOf(hex, side), cornerOf(hex, side + 1), 0.5), side });

/** The middle of each line of the net, once. */
function linesOf(size) {
  const grid = new Grid(size);
  return grid.hexes.flatMap((hex) => grid.ring(hex).flatMap((near, side) => (near === null || near > hex ? [middleOfSide(hex, side)] : [])));
}

/** The share of hexes whose outline lies on borders better than if it were moved any way. Clear borders count for more. */
export function agreement(pixels, size, fit) {
  const border = bordersIn(pixels, size, fit);
  let [agreeing, all] = [0, 0];
  for (const hex of new Grid(size).hexes) {
    const strength = (way, length) => NORMALS.reduce((total, _, side) => total + border(moved(middleOfSide(hex, side), way, length), side), 0);
    const own = strength(NORMALS[0], 0);
    const rivals = NORMALS.map((way) => strength(way, RIVAL_DISTANCE));
    const clearness = Math.max(own, ...rivals) - Math.min(own, ...rivals);
    all += clearness;
    if (own > Math.max(...rivals)) agreeing += clearness;
  }
  return all && agreeing / all;
}

export const fitsWell = (pixels, size, fit) => agreement(pixels, size, fit) >= LEAST_AGREEMENT;

/** The best fit with corners near those of `fit`, and a middle that starts within `reach` of its own. */
function improved(pixels, size, fit, reach) {
  const [border, lines] = [bordersIn(pixels, size, fit), linesOf(size)];
  // The search takes place in the straightened photo, where `fit` itself has these handles.
  const given = handlesOf(size, { corners: drawnCorners(size), weights: FROM_ABOVE });

  function rated(handles) {
    const tried = fitOf(size, handles);
    if (!tried || tried.corners.some((corner, at) => distance(corner, given[at]) > FARTHEST_CORNER_MOVE)) return { handles, score: -Infinity };
    const place = ontoPhoto(size, tried);
    return { handles, score: lines.reduce((total, line) => total + border(place(line), line.side), 0) };
  }

  function climbed(best) {
    for (const step of CLIMBING_STEPS) {
      for (let before = null; before !== best; ) {
        before = best;
        for (const handle of given.keys()) {
          for (const way of NORMALS) {
            const next = rated(best.handles.map((point, at) => (at === handle ? moved(point, way, step) : point)));
            if (next.score > best.score) best = next;
          }
        }
      }
    }
    return best;
  }

  const tries = [];
  for (let x = -reach; x <= reach; x += SEARCH_STEP) {
    for (let y = -reach; y <= reach; y += SEARCH_STEP) {
      if (Math.hypot(x, y) <= reach) tries.push(rated([...given.slice(0, 3), moved(given[3], { x, y }, 1)]));
    }
  }
  const byScore = (one, other) => other.score - one.score;
  const starts = [];
  for (const each of tries.sort(byScore)) {
    if (starts.length < STARTS && starts.every(({ handles }) => distance(handles[3], each.handles[3]) > 2 * SEARCH_STEP)) starts.push(each);
  }
  const [best] = starts.map(climbed).sort(byScore);
  return fitOf(size, best.handles.map(ontoPhoto(size, fit))) ?? fit;
}

/** A fit that lies on the photo's borders, with its corners in the same hexes as those of `fit`. Null if none is found. */
export function aligned(pixels, size, fit) {
  const edge = distance(...drawnCorners(size).slice(1));
  const attempts = [
    () => fit,
    () => improved(pixels, size, { ...fit, weights: FROM_ABOVE }, FARTHEST_MIDDLE_MOVE * edge),
  ];
  for (const attempt of attempts) {
    const found = improved(pixels, size, attempt(), 0);
    // Otherwise a net with a row too few would settle on a part of the board.
    const keepsCorners = drawnCorners(size).every((corner, at) => distance(corner, ontoDrawing(size, found, fit.corners[at])) < RADIUS);
    if (keepsCorners && fitsWell(pixels, size, found)) return found;
  }
  return null;
}
