// The board in the table's own art, with the marks of its problems.

import { between, centreOf, cornerOf, trackOf, written } from "./geometry.js";
import { BLANK, TERRAINS, hexAt, isPavilion, nameOf } from "./grid.js";
import { say } from "./texts.js";

const layer = (name) => document.getElementById(`hb-${name}`);
const moved = (point) => `translate(${written(point)})`;

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const use = (name, attributes = {}) => shape("use", { href: `#hb-art-${name}`, ...attributes });

export const cellOf = (hex) => layer(`hex-${nameOf(hex)}`);

function drawTrack(size) {
  const { corners, spaces } = trackOf(size);
  const rim = `M${corners.flat().map(written).join(" ")}Z`;
  const bends = corners.map((ends) => `M${ends.map(written).join(" ")}`).join("");
  const arrows = (ends, at) => use("arrows", { transform: `${moved(between(...ends, 0.5))} rotate(${at * 120})` });
  layer("track").replaceChildren(
    ...["edge", "water", "dots"].map((part) => shape("path", { class: `hb-${part}`, d: rim })),
    ...spaces.map((space) => shape("circle", { class: "hb-space", r: 13, transform: moved(space) })),
    ...["bend-edge", "bend"].map((part) => shape("path", { class: `hb-${part}`, d: bends })),
    ...corners.map(arrows),
  );
}

function layOut(grid) {
  drawTrack(grid.size);
  const cell = (hex) => shape("g", { id: `hb-hex-${nameOf(hex)}`, role: "gridcell", tabindex: -1, transform: moved(centreOf(hex)) });
  const row = (_, at) => shape("g", { role: "row" }, ...grid.hexes.slice(hexAt(at, 0), hexAt(at + 1, 0)).map(cell));
  layer("hexes").replaceChildren(...Array.from({ length: grid.size }, row));
}

function picturesOf(ground) {
  if (ground === BLANK) return [use("hex", { class: "hb-blank" })];
  const parts = isPavilion(ground) ? ["pavilion", `house-${ground}`] : [TERRAINS[ground]];
  return [shape("g", { class: "hb-paint" }, ...parts.map((part) => use(part)))];
}

/** Along every border between two terrains, and round the board. */
function hedges(grid) {
  const terrain = (hex) => (isPavilion(grid.grounds[hex]) ? "pavilion" : grid.grounds[hex]);
  const borders = (hex) =>
    grid.ring(hex).map((near, side) => {
      const border = near === null || (near > hex && terrain(near) !== terrain(hex));
      return border ? `M${written(cornerOf(hex, side))}L${written(cornerOf(hex, side + 1))}` : "";
    });
  return grid.hexes.flatMap(borders).join("");
}

export function drawBoard(grid, problems, doubtful) {
  if (layer("hexes").children.length !== grid.size) layOut(grid);
  const marks = new Map([...doubtful].map((hex) => [hex, { look: "doubt", text: say("doubtful") }]));
  for (const { kind, blocking, hexes, text } of problems.toReversed()) {
    if (kind !== "unpainted") for (const hex of hexes) marks.set(hex, { look: blocking ? "wrong" : "odd", text });
  }
  for (const hex of grid.hexes) {
    const [cell, ground, flagged] = [cellOf(hex), grid.grounds[hex], grid.flags.has(hex)];
    const label = [nameOf(hex), say(`ground-${ground}`), flagged && say("flag")].filter(Boolean).join(", ");
    cell.setAttribute("aria-label", marks.has(hex) ? `${label}. ${marks.get(hex).text}` : label);
    if (cell.dataset.shows === `${ground}${flagged}`) continue;
    cell.dataset.shows = `${ground}${flagged}`;
    cell.replaceChildren(...picturesOf(ground), ...(flagged ? [use("flag", { class: "hb-flag" })] : []));
  }
  layer("hedges").setAttribute("d", hedges(grid));
  const mark = ([hex, { look }]) => use(look, { "data-hex": nameOf(hex), transform: moved(centreOf(hex)) });
  layer("marks").replaceChildren(...[...marks].map(mark));
}

/** Ring the hexes that a stroke would paint, or the one that the keys are at. */
export function drawCursor(hexes) {
  layer("cursor").replaceChildren(...hexes.map((hex) => use("cursor", { transform: moved(centreOf(hex)) })));
}
