// The piles of the box. All progress is worked out from the pack, so it is the same on every device.

import { draft, work } from "./draft.js";
import { putLine } from "./line.js";
import { OWNER, put, valueAt } from "./model.js";
import { model } from "./page.js";
import { addBlank, isStandIn, room, things, valueOf } from "./things.js";

/** A key that a component leaves out has its default. */
function valueIn(component, place, key) {
  return component[key] ?? model.ownFields(place).find((field) => field.key === key).default ?? null;
}

const sectionOf = (pile) => model.sections.find(({ name }) => name === pile.section);
const fits = (pile, component, place) => Object.entries(pile.values).every(([key, value]) => valueIn(component, place, key) === value);
export const within = (pile, pack, all) => all.filter(({ section, place }) => section.name === pile.section && fits(pile, valueAt(pack, place), place));
const builtin = model.things(draft.builtin);

export function stateOf(pile) {
  const [all, originals] = [within(pile, draft.pack, things()), within(pile, draft.builtin, builtin)];
  const standIns = all.filter(isStandIn);
  return { all, standIns, real: all.filter((thing) => !isStandIn(thing)), expected: originals.length, sample: originals.at(-1), example: originals[0] };
}

/** What nobody needs to type in this pile. */
export const givenIn = (pile) => Object.fromEntries(Object.entries(pile.values).filter(([, value]) => value));

/** The stand-ins that lie in no pile, such as boards. */
export function otherStandIns() {
  const piled = new Set(model.piles.flatMap((pile) => stateOf(pile).all.map(({ address }) => address)));
  return things().filter((thing) => isStandIn(thing) && !piled.has(thing.address));
}

export const namesOf = (component) => Object.values(component.name ?? {}).map((name) => name.toLowerCase());

/** Whether one component of a pile may take the place of the other. */
export const isAlike = (pile, one, other, place) => pile.alike.every((key) => valueIn(one, place, key) === valueIn(other, place, key));

/** A line may say otherwise than the chosen pile, and then belongs to another, or to none. */
export function pileOf(chosenPile, value) {
  const { place } = stateOf(chosenPile).sample;
  return [chosenPile, ...model.piles].find((each) => each.section === chosenPile.section && fits(each, value, place));
}

/**
 * Put a real component into the pack, and return its place, or null if there is no room.
 * It takes the key of a stand-in, so that what referred to that one stays valid.
 */
export function enter(chosenPile, value) {
  const { place: pattern } = stateOf(chosenPile).sample;
  const pile = pileOf(chosenPile, value);
  const alike = (thing) => isAlike(pile, valueOf(thing), value, pattern);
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

/** Each `user` that refers to one of the `targets`, as a deck does to its cards, with the first such `target`. */
function usersOf(targets) {
  if (!targets.some(({ section }) => model.referable.has(section.name))) return [];
  return things().flatMap((user) => {
    const refersTo = (target) => model.ownFields(user.place).some(({ key, node }) => (node.item ?? node).sections?.includes(target.section.name) && [valueOf(user)[key]].flat().includes(target.place.at(-1)));
    const target = targets.find(refersTo);
    return target ? [{ user, target }] : [];
  });
}

/**
 * Remove a pile's stand-ins, and the stand-ins that refer to them. Resolves to `notes` on the set-ups that have become
 * impossible, or to why nothing was removed: a real component's `use` of one, or a `mistake`, which may be an `older` one.
 */
export async function dropStandIns(pile) {
  const { standIns } = stateOf(pile);
  const uses = usersOf(standIns);
  const use = uses.find(({ user }) => !isStandIn(user));
  if (use) return { use };
  const [text, pack] = [draft.text, structuredClone(draft.pack)];
  for (const { place } of [...standIns, ...uses.map(({ user }) => user)]) put(pack, place, undefined);
  const [before, after] = await Promise.all([text, JSON.stringify(pack)].map((each) => work("set-ups", each)));
  // A card may have been entered meanwhile.
  if (text !== draft.text) return dropStandIns(pile);
  if (after.mistakes.length) return { mistake: before.mistakes[0] ?? after.mistakes[0], older: before.mistakes.length > 0 };
  draft.change((whole) => Object.assign(whole, pack));
  return { notes: after.notes.filter((note) => !before.notes.includes(note)) };
}
