// What keeps a board from being played, and what looks like a slip.

import { BLANK, GRAVEL, isPavilion, isSite, nameOf } from "./grid.js";
import { say } from "./texts.js";

const MOST_NAMED = 6;
const SIDES_OF_PATH = { A: 2, B: 3 };

/** For each number of players, how many more sites it needs (V1). Flags count only with two. */
export function shortages(grid, sitesNeeded) {
  const sites = grid.where(isSite);
  const unflagged = sites.filter((hex) => !grid.flags.has(hex));
  return Object.entries(sitesNeeded).map(([players, needed]) => ({
    players: Number(players),
    missing: Math.max(0, needed - (players === "2" ? unflagged : sites).length),
  }));
}

function problem(kind, blocking, hexes = [], count = hexes.length) {
  const names = hexes.toSorted((one, other) => one - other).slice(0, MOST_NAMED).map(nameOf).join(", ") + (hexes.length > MOST_NAMED ? "\u00a0…" : "");
  return { kind, blocking, hexes, text: say(kind, { count, names }) };
}

export function problemsOf(grid, side, sitesNeeded) {
  const found = [];
  const blank = grid.where((ground) => ground === BLANK);
  const stray = grid.hexes.filter((hex) => grid.flags.has(hex) && !isSite(grid.grounds[hex]));
  if (blank.length) found.push(problem("unpainted", true, blank));
  if (stray.length) found.push(problem("strayFlags", true, stray));
  // The rest would only nag while the board is half painted.
  if (blank.length) return found;
  if (shortages(grid, sitesNeeded).every(({ missing }) => missing)) found.push(problem("seatsNobody", true));
  return [...found, ...pathSlips(grid, side), ...pavilionSlips(grid), ...(grid.flags.size ? [] : [problem("noFlags", false)])];
}

/** Why a board that could be played may still not be the one in the photo. */
export function tracingProblems(fitsBadly, doubtful) {
  const found = [fitsBadly && problem("badFit", false), doubtful.length && problem("doubts", false, doubtful)];
  return found.filter(Boolean).map((each) => ({ ...each, unsure: true }));
}

function pathSlips(grid, side) {
  const [path, ...pieces] = grid.areas((ground) => ground === GRAVEL);
  const sides = grid.areas((ground) => isSite(ground) && ground !== GRAVEL);
  if (!path || !sides.length) return [problem("noFleets", false)];
  const found = pieces.length ? [problem("brokenPath", false, pieces.flat())] : [];
  const usual = SIDES_OF_PATH[side];
  if (sides.length !== usual) found.push(problem(`sides${side}`, false, sides.slice(usual).flat(), sides.length));
  return found;
}

function pavilionSlips(grid) {
  const pavilions = grid.where(isPavilion);
  if (!pavilions.length) return [problem("noPavilions", false)];
  const shut = pavilions.filter((hex) => !grid.ring(hex).some((near) => near !== null && isSite(grid.grounds[near])));
  const alone = pavilions.filter((hex) => grid.where((ground) => ground === grid.grounds[hex]).length === 1);
  return [["shutPavilions", shut], ["lonePavilions", alone]]
    .filter(([, hexes]) => hexes.length)
    .map(([kind, hexes]) => problem(kind, false, hexes));
}
