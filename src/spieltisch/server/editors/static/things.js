// The things in the draft: their names and faces, and what can be done to one as a whole.

import { draft, work } from "./draft.js";
import { OWNER, addressOf, components, isObject, markAsOwn, put, same, valueAt, within } from "./model.js";
import { language, model, say } from "./page.js";

const LONGEST_STEM = 28;
export const STAND_IN = "house";

/** By address, the last that the server could draw. */
export const faces = new Map();
let listed = { text: null, things: [] };

export function things() {
  if (listed.text !== draft.text) listed = { text: draft.text, things: model.things(draft.pack) };
  return listed.things;
}

/** The built-in things that the draft has dropped, and can have back. */
export function removedThings() {
  const gone = ({ place }) => typeof place.at(-1) === "string" && !valueAt(draft.pack, place) && valueAt(draft.pack, place.slice(0, -1));
  return model.things(draft.builtin).filter(gone).map((thing) => ({ ...thing, removed: true }));
}

/** The innermost thing in which a path lies. */
export function holderOf(path) {
  return things().filter((thing) => within(path, thing.place)).sort((one, other) => other.place.length - one.place.length)[0];
}

export const parentOf = (thing) => holderOf(thing.place.slice(0, -1));
export const partsOf = (thing) => things().filter((each) => each.address !== thing.address && within(each.place, thing.place));
export const valueOf = (thing) => valueAt(thing.removed ? draft.builtin : draft.pack, thing.place);
export const isStandIn = (thing) => valueOf(thing).source === STAND_IN;

export function nameOf(thing) {
  const name = valueOf(thing).name;
  if (name) return name[language] || name.en || say("nameless", { kind: thing.section.one });
  return faces.get(thing.address)?.name || thing.section.one;
}

/** Draw all things, or only one. Resolves to what the server could draw of the draft as it was when asked. */
export async function draw(only = null) {
  const answer = await work("faces", draft.text, only ? { only } : {});
  for (const [address, face] of Object.entries(answer)) faces.set(address, { ...faces.get(address), ...face });
  return answer;
}

/** Edit a thing, which makes it the owner's. */
export function edit(thing, change, stroke = null) {
  draft.change((pack) => {
    change(pack);
    markAsOwn(pack, thing.place);
  }, stroke);
}

/** By address, the English name that was last copied from the German one. */
const copiedNames = new Map();

/** A built-in name in the other language would go on naming the old thing. What the owner has typed stays. */
export function rename(thing, language, text) {
  const { name } = valueOf(thing);
  const original = valueAt(draft.builtin, thing.place.with(-1, String(thing.place.at(-1)).replace(/(-copy-\d+)+$/, "")));
  const untouched = Boolean(original?.name) && same(original.name, name);
  if (language === "en" && untouched) delete name.de;
  // English cannot be left out, so it follows the German, unless it is a printed or reported name.
  const follows = !name.en || (untouched ? original.source === STAND_IN : copiedNames.get(thing.address) === name.en);
  if (language === "en") copiedNames.delete(thing.address);
  else if (follows) copiedNames.set(thing.address, (name.en = text || name.en));
  put(name, [language], text);
}

/** Whether the table or list at `path` can lose or gain one. */
export function room(path) {
  const node = path.length ? model.nodeAt(path) : { type: "shape" };
  if (node.type === "shape" || node.fixed) return { fewer: false, more: false };
  const size = Object.keys(valueAt(draft.pack, path) ?? {}).length;
  return { fewer: size > (node.min ?? 0), more: size < (node.max ?? Infinity) };
}

/** Returns the new thing's place. */
export function addBlank(section, stroke = null) {
  const path = section.places[0].slice(0, -1);
  const key = freeKey(`my-${section.name}`);
  draft.change((pack) => put(pack, path, { ...valueAt(pack, path), [key]: model.blank(model.nodeAt(path).item) }), stroke);
  return [...path, key];
}

export function addCopy(thing) {
  const [path, key] = [thing.place.slice(0, -1), thing.place.at(-1)];
  const copy = structuredClone(valueOf(thing));
  for (const component of components(copy)) component.source = OWNER;
  if (typeof key === "number") {
    edit(thing, (pack) => valueAt(pack, path).splice(key + 1, 0, copy));
    return [...path, key + 1];
  }
  const place = [...path, freeKey(`${key.slice(0, LONGEST_STEM).replace(/-$/, "")}-copy`)];
  draft.change((pack) => put(pack, place, copy));
  return place;
}

export function remove(thing) {
  const [path, key] = [thing.place.slice(0, -1), thing.place.at(-1)];
  if (typeof key === "number") edit(thing, (pack) => valueAt(pack, path).splice(key, 1));
  else draft.change((pack) => put(pack, thing.place, undefined));
}

export function move(thing, by) {
  const [path, at] = [thing.place.slice(0, -1), thing.place.at(-1)];
  edit(thing, (pack) => valueAt(pack, path).splice(at + by, 0, ...valueAt(pack, path).splice(at, 1)));
  return [...path, at + by];
}

export function differs(thing) {
  return Boolean(valueAt(draft.builtin, thing.place)) && !same(valueOf(thing), restored(thing));
}

export function restore(thing) {
  const path = thing.place.slice(0, -1);
  draft.change((pack) => {
    put(pack, thing.place, restored(thing));
    if (!thing.removed) return;
    const table = valueAt(pack, path);
    const keys = new Set([...Object.keys(valueAt(draft.builtin, path)), ...Object.keys(table)]);
    put(pack, path, Object.fromEntries([...keys].filter((key) => Object.hasOwn(table, key)).map((key) => [key, table[key]])));
  });
}

/** The built-in thing. The components within it are restored one by one, and so stay as they are. */
function restored(thing) {
  const value = structuredClone(valueAt(draft.builtin, thing.place));
  for (const [key, inner] of Object.entries(thing.removed ? {} : valueOf(thing))) {
    if (components(inner).length || components(value[key]).length) value[key] = inner;
  }
  return value;
}

/** Keys share one space of names in some games, so a new one is used nowhere else. */
function freeKey(stem) {
  const taken = new Set([...things(), ...removedThings()].map((thing) => thing.place.at(-1)));
  for (let number = 1; ; number++) if (!taken.has(`${stem}-${number}`)) return `${stem}-${number}`;
}

/** A thing's plain values, as pairs of label and text, for those that have no face. */
export function facts(thing) {
  const value = valueOf(thing);
  return model.shapes[model.nodeAt(thing.place).shape].fields
    .filter(({ key }) => key in value && [value[key]].flat().every((each) => !isObject(each)))
    .map(({ key, label }) => [label, [value[key]].flat().join(", ")]);
}

export const linkTo = (place) => `#${addressOf(place)}`;
