// Generated photos of a board, and an owner who traces them. The camera here shares no code with the editor's fit.

import { aligned } from "../../../../src/spieltisch/games/havalandi/editor/static/aligning.js";
import { Grid, hexAt, placeOf } from "../../../../src/spieltisch/games/havalandi/editor/static/grid.js";
import { guess } from "../../../../src/spieltisch/games/havalandi/editor/static/guessing.js";
import { looksOf } from "../../../../src/spieltisch/games/havalandi/editor/static/looks.js";
import { FROM_ABOVE } from "../../../../src/spieltisch/games/havalandi/editor/static/perspective.js";

export const SIZE = 13;
const [WIDTH, HEIGHT] = [720, 540];
// Lengths on the board are in hex widths.
const ROW = Math.sqrt(3) / 2;
const CAMERA_DISTANCE = 17;
const FOCAL_LENGTH = 460;
const TABLE = [107, 74, 46];
const SKY = [157, 197, 222];
const FLAG = [35, 65, 200];

export const PRINTS = {
  bold: {
    paints: { g: [184, 176, 162], m: [95, 165, 70], t: [207, 70, 95], s: [232, 205, 125], 1: [25, 181, 176], 2: [240, 130, 25], 3: [240, 138, 208] },
    terrace: [244, 241, 232],
    line: [50, 50, 50],
    roof: 0.3,
    pattern: 0,
  },
  muted: {
    paints: { g: [176, 168, 152], m: [138, 164, 104], t: [190, 122, 116], s: [212, 190, 142], 1: [84, 160, 164], 2: [214, 140, 76], 3: [208, 130, 168] },
    terrace: [214, 208, 190],
    line: [232, 226, 208],
    roof: 0.24,
    pattern: 0.16,
  },
};

/** Numbers from 0 to 1. */
export function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

const pick = (random, items) => items[Math.floor(random() * items.length)];
const turned = (x, y, angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
const onBoard = (row, place) => [place - row / 2, (row - (2 * (SIZE - 1)) / 3) * ROW];

/** Patches of the four terrains, nine pavilions and twelve flags. */
function randomBoard(random) {
  const board = new Grid(SIZE);
  for (const hex of board.hexes) {
    const near = pick(random, board.ring(hex).slice(3));
    board.grounds[hex] = near !== null && random() < 0.6 ? board.grounds[near] : pick(random, "gmts");
  }
  const shuffled = board.hexes.map((hex) => [random(), hex]).sort(([one], [other]) => one - other).map(([, hex]) => hex);
  for (const [at, ground] of [..."111222333gmts"].entries()) board.grounds[shuffled[at]] = ground;
  board.flags = new Set(shuffled.slice(-12));
  return board;
}

function paintAt(board, print, x, y) {
  const above = Math.floor(y / ROW + (2 * (SIZE - 1)) / 3);
  let hex, right = Infinity, down = Infinity;
  for (let row = above; row <= above + 1; row++) {
    const place = Math.round(x + row / 2);
    const across = x - place + row / 2, below = y - (row - (2 * (SIZE - 1)) / 3) * ROW;
    if (across * across + below * below > right * right + down * down) continue;
    hex = board.find(row, place);
    right = across;
    down = below;
  }
  if (hex === null) return Math.abs(x) < 7.5 && Math.abs(y + 1.7) < 7 ? SKY : TABLE;
  const out = Math.max(Math.abs(right), Math.abs(right) / 2 + Math.abs(down) * ROW);
  if (out > 0.475) return print.line;
  const ground = board.grounds[hex];
  if ("123".includes(ground)) return out < print.roof ? print.paints[ground] : print.terrace;
  const onFlag = (Math.abs(right + 0.08) < 0.025 && Math.abs(down) < 0.24) || (right > -0.08 && Math.abs(down + 0.13) < 0.11 - 0.4 * (right + 0.08));
  return onFlag && board.flags.has(hex) ? FLAG : print.paints[ground];
}

function blur(values) {
  for (const stride of [3, 3 * WIDTH]) {
    const before = values.slice();
    for (let at = stride; at < values.length - stride; at++) values[at] = (before[at - stride] + before[at] + before[at + stride]) / 3;
  }
}

/**
 * A random board, turned any way on the table, from a camera that is tilted by `tilt` degrees and held any way up.
 * A warm lamp lights one side more, and a bluish shadow takes 45% of the light from a part. Returns the `board`,
 * the `pixels`, and the function `where` that finds a hex in them, or a point beside its centre.
 */
export function photograph(seed, tilt, print) {
  const random = generator(seed);
  const board = randomBoard(random);
  const [turn, roll, lamp, shade] = [0, 0, 0, 0].map(() => random() * 2 * Math.PI);
  const [sine, cosine] = [Math.sin((tilt * Math.PI) / 180), Math.cos((tilt * Math.PI) / 180)];
  const [[turnX, turnY], [rollX, rollY], [lampX, lampY], [shadeX, shadeY]] = [turn, roll, lamp, shade].map((angle) => turned(1, 0, angle));
  const shadowStart = 4 * random() - 1;

  const values = new Float32Array(3 * WIDTH * HEIGHT);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const left = ((at % WIDTH) + 0.5 - WIDTH / 2) / FOCAL_LENGTH, top = (Math.floor(at / WIDTH) + 0.5 - HEIGHT / 2) / FOCAL_LENGTH;
    const u = left * rollX + top * rollY, v = top * rollX - left * rollY;
    const near = (v * CAMERA_DISTANCE) / (cosine + v * sine), aside = u * (CAMERA_DISTANCE - near * sine);
    const x = aside * turnX + near * turnY, y = near * turnX - aside * turnY;
    const paint = paintAt(board, print, x, y);
    const shadow = Math.max(0, Math.min(1, (x * shadeX + y * shadeY - shadowStart) / 0.6));
    const pattern = 1 + print.pattern * Math.sin(19 * x + 3 * Math.sin(7 * y)) * Math.sin(23 * y);
    const lit = Math.max(-1, Math.min(1, (x * lampX + y * lampY) / 7));
    const light = pattern * (0.85 + 0.18 * lit) * (1 - 0.45 * shadow);
    const warmth = 0.06 + 0.05 * lit - 0.1 * shadow;
    values[3 * at] = paint[0] * light * (1 + warmth);
    values[3 * at + 1] = paint[1] * light;
    values[3 * at + 2] = paint[2] * light * (1 - warmth);
  }
  blur(values);
  const data = new Uint8ClampedArray(4 * WIDTH * HEIGHT).fill(255);
  for (let at = 0; at < values.length; at++) data[at + ((at / 3) | 0)] = values[at] + 12 * (random() - 0.5);

  function where(hex, right = 0, down = 0) {
    const [x, y] = onBoard(...placeOf(hex));
    const [aside, near] = turned(x + right, y + down, turn);
    const scale = FOCAL_LENGTH / (CAMERA_DISTANCE - near * sine);
    const [left, top] = turned(aside * scale, near * cosine * scale, roll);
    return { x: WIDTH / 2 + left, y: HEIGHT / 2 + top };
  }
  return { board, pixels: { data, width: WIDTH, height: HEIGHT }, where, random };
}

/** The three corner handles, each a quarter of a hex from where it belongs. The middle one is left alone. */
export function roughFit({ where, random }) {
  const corners = [0, hexAt(SIZE - 1, 0), hexAt(SIZE - 1, SIZE - 1)].map((hex) => where(hex, ...turned(0.25, 0, random() * 2 * Math.PI)));
  return { corners, weights: FROM_ABOVE };
}

/** Any one hex of each ground. */
export function examplesOf({ board, random }) {
  return [...new Set(board.grounds)].map((ground) => pick(random, board.where((each) => each === ground)));
}

/** The hexes that are suggested `wrong`, and those marked as `doubtful`, once the `examples` are painted. */
export function suggested({ board, pixels }, fit, examples) {
  const painted = new Grid(SIZE, board.grounds.map((ground, hex) => (examples.includes(hex) ? ground : undefined)));
  const guesses = guess(painted, looksOf(board, { pixels, fit }), board.hexes.filter((hex) => !examples.includes(hex)));
  return {
    wrong: guesses.filter(({ hex, ground }) => ground !== board.grounds[hex]).map(({ hex }) => hex),
    doubtful: guesses.filter(({ doubtful }) => doubtful).map(({ hex }) => hex),
  };
}

/** Fit the photo roughly, use it even if that is `warned` of, and ask for a suggestion. */
export function traced(photo) {
  const rough = roughFit(photo);
  const found = aligned(photo.pixels, SIZE, rough);
  const [fit, examples] = [found ?? rough, examplesOf(photo)];
  return { fit, examples, warned: !found, ...suggested(photo, fit, examples) };
}
