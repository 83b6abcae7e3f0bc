// Fitting a photo and suggesting its hexes, on raw pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { aligned, fitsWell } from "../../../../src/spieltisch/games/havalandi/editor/static/aligning.js";
import { centreOf, distance } from "../../../../src/spieltisch/games/havalandi/editor/static/geometry.js";
import { fitOf, ontoDrawing, ontoPhoto, reordered } from "../../../../src/spieltisch/games/havalandi/editor/static/perspective.js";
import { PRINTS, SIZE, examplesOf, photograph, roughFit, suggested, traced } from "./photos.js";

const [A1, I5, M1, M13] = [0, 40, 78, 90];
const steep = photograph(1, 40, PRINTS.bold);
const exact = fitOf(SIZE, [A1, M1, M13, I5].map((hex) => steep.where(hex)));

test("four handles place every hex, and the way back finds it", () => {
  for (const hex of steep.board.hexes) {
    assert.ok(distance(ontoPhoto(SIZE, exact)(centreOf(hex)), steep.where(hex)) < 1e-6);
    assert.ok(distance(ontoDrawing(SIZE, exact, steep.where(hex)), centreOf(hex)) < 1e-6);
  }
});

test("a turned fit keeps its perspective", () => {
  const M7 = 84, G1 = 21;
  assert.ok(distance(ontoPhoto(SIZE, reordered(exact, [2, 0, 1]))(centreOf(M7)), steep.where(G1)) < 1e-6);
});

test("a middle handle outside the corners gives no fit", () => {
  assert.equal(fitOf(SIZE, [steep.where(A1), steep.where(M1), steep.where(M13), steep.where(M1, -1, 0)]), null);
});

for (const [tilt, print] of [[0, "muted"], [10, "bold"], [20, "muted"], [30, "bold"], [40, "muted"]]) {
  test(`at ${tilt} degrees, rough handles and one example of each ground get 88 of 91 ${print} hexes right`, () => {
    const { wrong, warned } = traced(photograph(tilt + 2, tilt, PRINTS[print]));
    assert.equal(warned, false);
    assert.ok(wrong.length <= 3, `Wrong: ${wrong}`);
  });
}

test("a net that misses the hexes is a bad fit", () => {
  assert.equal(fitsWell(steep.pixels, SIZE, exact), true);
  assert.equal(fitsWell(steep.pixels, SIZE, roughFit(steep)), false);
});

test("no fit is found with a row too few or too many, or in a photo without a board", () => {
  assert.equal(aligned(steep.pixels, SIZE - 1, exact), null);
  assert.equal(aligned(steep.pixels, SIZE + 1, exact), null);
  assert.equal(aligned({ ...steep.pixels, data: steep.pixels.data.slice().fill(200) }, SIZE, exact), null);
});

test("pavilions of a colour without an example are doubted, and one correction mends the others", () => {
  const pink = steep.board.where((ground) => ground === "3");
  const examples = examplesOf(steep).filter((hex) => !pink.includes(hex));
  const first = suggested(steep, exact, examples);
  assert.deepEqual(first.wrong, pink);
  assert.deepEqual(pink.filter((hex) => !first.doubtful.includes(hex)), []);
  assert.deepEqual(suggested(steep, exact, [...examples, pink[0]]).wrong, []);
});

test("one correction teaches a second look of a terrain", () => {
  // On this board the red hexes are meadow too.
  const red = steep.board.where((ground) => ground === "t");
  const examples = examplesOf(steep).filter((hex) => !red.includes(hex));
  const board = steep.board.copy();
  for (const hex of red) board.grounds[hex] = "m";
  const photo = { ...steep, board };
  assert.ok(suggested(photo, exact, examples).wrong.length > red.length / 2);
  assert.deepEqual(suggested(photo, exact, [...examples, red[0]]).wrong, []);
});
