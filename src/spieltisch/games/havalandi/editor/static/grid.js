// One side of the board while it is painted. A hex is its index, row by row from the top.

export const BLANK = ".";
export const GRAVEL = "g";
export const TERRAINS = { g: "gravel", m: "meadow", t: "tulips", s: "sand" };

export const isSite = (ground) => ground in TERRAINS;
export const isPavilion = (ground) => /^\d$/.test(ground);
export const hexAt = (row, place) => (row * (row + 1)) / 2 + place;

export function placeOf(hex) {
  const row = Math.floor((Math.sqrt(8 * hex + 1) - 1) / 2);
  return [row, hex - hexAt(row, 0)];
}

export function nameOf(hex) {
  const [row, place] = placeOf(hex);
  return `${String.fromCharCode(65 + row)}${place + 1}`;
}

/** Steps in rows and places, clockwise from the right. */
export const DIRECTIONS = [[0, 1], [1, 1], [1, 0], [0, -1], [-1, -1], [-1, 0]];

export class Grid {
  constructor(size, grounds = [], flags = []) {
    this.size = size;
    this.hexes = Array.from({ length: hexAt(size, 0) }, (_, hex) => hex);
    this.grounds = this.hexes.map((hex) => grounds[hex] ?? BLANK);
    this.flags = new Set([...flags].filter((hex) => hex < this.hexes.length));
  }

  /** From a board of a pack. */
  static read({ map, flags = [] }) {
    const rows = map.trim().toLowerCase().split(/\s*\n\s*/).map((line) => line.split(/\s+/));
    const grid = new Grid(rows.length, rows.flat());
    grid.flags = new Set(grid.hexes.filter((hex) => flags.includes(nameOf(hex))));
    return grid;
  }

  /** The keys `map` and `flags` of a board in a pack. */
  written() {
    const line = (row) => " ".repeat(this.size - 1 - row) + this.grounds.slice(hexAt(row, 0), hexAt(row + 1, 0)).join(" ");
    const map = Array.from({ length: this.size }, (_, row) => `${line(row)}\n`).join("");
    return { map, flags: this.hexes.filter((hex) => this.flags.has(hex)).map(nameOf) };
  }

  equals(other) {
    return JSON.stringify(this.written()) === JSON.stringify(other.written());
  }

  copy() {
    return new Grid(this.size, this.grounds, this.flags);
  }

  /** Rows come and go at the bottom. New ones are taken from `larger`, as far as it has them. */
  resized(size, larger = this) {
    const kept = this.hexes.length;
    const flags = [...this.flags, ...[...larger.flags].filter((hex) => hex >= kept)];
    return new Grid(size, [...this.grounds, ...larger.grounds.slice(kept)], flags);
  }

  /** The hex at a row and place, or null off the board. */
  find(row, place) {
    return row < this.size && place >= 0 && place <= row ? hexAt(row, place) : null;
  }

  ring(hex) {
    const [row, place] = placeOf(hex);
    return DIRECTIONS.map(([down, along]) => this.find(row + down, place + along));
  }

  where(test) {
    return this.hexes.filter((hex) => test(this.grounds[hex]));
  }

  /** `start` and all that it reaches through hexes whose ground passes the test. */
  joined(start, test) {
    const found = new Set([start]);
    for (const hex of found) {
      for (const near of this.ring(hex)) if (near !== null && test(this.grounds[near])) found.add(near);
    }
    return [...found];
  }

  /** The connected areas of such hexes, the largest first. */
  areas(test) {
    const areas = [];
    for (const hex of this.where(test)) {
      if (!areas.some((area) => area.includes(hex))) areas.push(this.joined(hex, test));
    }
    return areas.sort((one, other) => other.length - one.length);
  }
}
