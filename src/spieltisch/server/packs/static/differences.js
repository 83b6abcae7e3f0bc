// Show what differs between two whole packs, and combine their changes.

import { ask } from "/static/api.js";

const ABSENT = "–";

const isTable = (value) => value?.constructor === Object;
const keysOf = (...values) => [...new Set(values.flatMap((value) => Object.keys(value ?? {})))];
const at = (value, key) => (value && Object.hasOwn(value, key) ? value[key] : undefined);
const holdsComponents = (value) => typeof value === "object" && value !== null && ("source" in value || Object.values(value).some(holdsComponents));

export function same(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  return keysOf(one, other).every((key) => same(at(one, key), at(other, key)));
}

/** The changes that `ours` and `theirs` have made to `start`. Where both changed one component, ours is taken. */
export function combined(start, ours, theirs) {
  if (same(ours, start)) return theirs;
  const divisible = [ours, theirs].every(isTable) && Object.values({ ...ours, ...theirs }).some(holdsComponents);
  if (same(theirs, start) || !divisible) return ours;
  const entries = keysOf(ours, theirs).map((key) => [key, combined(at(start, key), at(ours, key), at(theirs, key))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function cell(values) {
  const line = ([label, text]) => element("div", {}, element("small", {}, label), element(text.includes("\n") ? "pre" : "bdi", {}, text));
  return element("td", {}, ...(values?.map(line) ?? [ABSENT]));
}

/** Fill `box`, whose `data-what`, `data-left` and `data-right` head the columns. `data-none` is for equal packs. */
export async function showDifferences(box, game, leftPack, rightPack) {
  const address = `/workshop/${game}/differences?lang=${document.documentElement.lang}`;
  const { differences } = await ask(address, { body: { left: leftPack, right: rightPack } });
  const rows = differences.map(({ name, kind, left, right }) => {
    const title = element("th", { scope: "row" }, element("bdi", {}, name), element("small", {}, kind === name ? "" : kind));
    return element("tr", {}, title, cell(left), cell(right));
  });
  const head = element("tr", {}, ...["what", "left", "right"].map((name) => element("th", { scope: "col" }, box.dataset[name])));
  box.replaceChildren(rows.length ? element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows)) : box.dataset.none);
}
