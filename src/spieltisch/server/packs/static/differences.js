// What differs between two whole packs, component by component, and how to combine their changes.

const language = document.documentElement.lang;
const ABSENT = "–";

const isTable = (value) => value?.constructor === Object;
const keysOf = (...values) => [...new Set(values.flatMap((value) => Object.keys(value ?? {})))];
const at = (value, key) => (value && Object.hasOwn(value, key) ? value[key] : undefined);
const holdsComponents = (value) => typeof value === "object" && value !== null && ("source" in value || Object.values(value).some(holdsComponents));

function same(one, other) {
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  return keysOf(one, other).every((key) => same(at(one, key), at(other, key)));
}

/** `{ path, name, keys, left, right }` for each component that differs, with the keys of its own that do. */
export function differences(left, right, path = []) {
  const changed = keysOf(left, right).filter((key) => !same(at(left, key), at(right, key)));
  const inner = changed.filter((key) => [left, right].some((side) => holdsComponents(at(side, key))));
  const keys = changed.filter((key) => !inner.includes(key));
  const names = at(left, "name") ?? at(right, "name");
  const own = keys.length ? [{ path, name: isTable(names) ? names[language] || names.en : names, keys, left, right }] : [];
  const step = (key) => (Array.isArray(left ?? right) ? Number(key) + 1 : key);
  return [...own, ...inner.flatMap((key) => differences(at(left, key), at(right, key), [...path, step(key)]))];
}

/** The changes that `ours` and `theirs` have made to `start`. Where both changed one component, ours is taken. */
export function combined(start, ours, theirs) {
  if (same(ours, start)) return theirs;
  const divisible = [ours, theirs].every(isTable) && Object.values({ ...ours, ...theirs }).some(holdsComponents);
  if (same(theirs, start) || !divisible) return ours;
  const entries = keysOf(ours, theirs).map((key) => [key, combined(at(start, key), at(ours, key), at(theirs, key))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function written(value, nested = false) {
  if (value === undefined || value === null) return ABSENT;
  if (typeof value !== "object") return String(value);
  if (isTable(value)) return Object.entries(value).map(([key, item]) => `${key} ${written(item, true)}`).join(", ");
  const items = value.map((item) => written(item, true)).join("; ");
  return nested ? `(${items})` : items || ABSENT;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function cell(side, keys) {
  const line = (key, text) => element("div", {}, element("small", {}, `${key} `), element(text.includes("\n") ? "pre" : "bdi", {}, text));
  return element("td", {}, ...(side ? keys.map((key) => line(key, written(at(side, key)))) : [ABSENT]));
}

/** Fill `box`, whose `data-what`, `data-left` and `data-right` head the columns. `data-none` is for equal packs. */
export function showDifferences(box, leftPack, rightPack) {
  const rows = differences(leftPack, rightPack).map(({ path, name, keys, left, right }) => {
    const title = element("th", { scope: "row" }, element("bdi", {}, name || ""), element("small", {}, path.join(" › ")));
    return element("tr", {}, title, cell(left, keys), cell(right, keys));
  });
  const head = element("tr", {}, ...["what", "left", "right"].map((name) => element("th", { scope: "col" }, box.dataset[name])));
  box.replaceChildren(rows.length ? element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows)) : box.dataset.none);
}
