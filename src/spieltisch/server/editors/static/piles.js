// The piles of the box. All progress is worked out from the pack, so it is the same on every device.

import { draft } from "./draft.js";
import { putLine } from "./line.js";
import { OWNER, put, valueAt } from "./model.js";
import { model } from "./page.js";
import { addBlank, isStandIn, remove, room, things, valueOf } from "./things.js";

/** A key that a component leaves out has its default. */
function valueIn(component, place, key) {
  return component[key] ?? model.ownFields(place).find((field) => field.key === key).default ?? null;
}

const sectionOf = (pile) => model.sections.find(({ name }) => name === pile.section);
const fits = (pile, component, place) => Object.entries(pile.values).every(([key, value]) => valueIn(component, place, key) === value);
const within = (pile, pack, all) => all.filter(({ section, place }) => section.name === pile.section && fits(pile, valueAt(pack, place), place));
const builtin = model.things(draft.builtin);

export function stateOf(pile) {
  const [all, originals] = [within(pile, draft.pack, things()), within(pile, draft.builtin, builtin)];
  const standIns = all.filter(isStandIn);
  return { all, standIns, real: all.filter((thing) => !isStandIn(thing)), expected: originals.length, sample: originals.at(-1) };
}

/** What nobody needs to type in this pile. */
export const givenIn = (pile) => Object.fromEntries(Object.entries(pile.values).filter(([, value]) => value));

/** The stand-ins that lie in no pile, such as boards. */
export function otherStandIns() {
  const piled = new Set(model.piles.flatMap((pile) => stateOf(pile).all.map(({ address }) => address)));
  return things().filter((thing) => isStandIn(thing) && !piled.has(thing.address));
}

const namesOf = (component) => Object.values(component.name ?? {}).map((name) => name.toLowerCase());

/**
 * Put a real component into the pack, and return its place, or null if there is no room.
 * It takes the key of a stand-in, so that what referred to that one stays valid.
 */
export function enter(chosenPile, value) {
  const { place: pattern } = stateOf(chosenPile).sample;
  // A line may say otherwise than its pile, and then belongs to another.
  const pile = [chosenPile, ...model.piles].find((each) => each.section === chosenPile.section && fits(each, value, pattern));
  const alike = (thing) => pile.alike.every((key) => valueIn(valueOf(thing), pattern, key) === valueIn(value, pattern, key));
  const named = (thing) => valueOf(thing).source !== OWNER && namesOf(valueOf(thing)).some((name) => namesOf(value).includes(name));
  const candidates = pile ? stateOf(pile).all.filter(alike) : [];
  const namesake = candidates.find(named);
  const replaced = namesake ?? candidates.find(isStandIn);
  const section = sectionOf(chosenPile);
  if (!replaced && (chosenPile.in_order || !room(section.places[0].slice(0, -1)).more)) return null;
  const stroke = Symbol("entering");
  const place = replaced?.place ?? addBlank(section, stroke);
  const kept = namesake && { name: value.name.de ? value.name : valueOf(namesake).name, picture: value.picture ?? valueOf(namesake).picture };
  draft.change((pack) => {
    putLine(pack, place, JSON.parse(JSON.stringify({ ...value, ...kept })));
    put(pack, [...place, "source"], OWNER);
  }, stroke);
  return place;
}

/** Remove a pile's stand-ins, and the stand-ins that refer to them. Resolves to the mistake that forbids it, if any. */
export async function dropStandIns(pile) {
  await draft.check();
  const before = new Set(draft.mistakes.map(({ text }) => text));
  const { standIns } = stateOf(pile);
  const keys = new Set(standIns.map(({ place }) => place.at(-1)));
  const refers = (thing) => model.ownFields(thing.place).some(({ key, node }) => (node.item ?? node).sections?.includes(pile.section) && [valueOf(thing)[key]].flat().some((each) => keys.has(each)));
  const stroke = Symbol("dropping");
  for (const thing of [...standIns, ...things().filter((each) => isStandIn(each) && refers(each))]) remove(thing, stroke);
  await draft.check();
  const mistake = draft.mistakes.find(({ text }) => !before.has(text));
  if (mistake) draft.undo();
  return mistake;
}
