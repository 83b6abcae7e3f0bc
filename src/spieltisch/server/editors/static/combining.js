// Two people who go through one pile put different cards in the place of the same stand-in. Combining keeps both.

import { OWNER, put, same, valueAt } from "./model.js";
import { model } from "./page.js";
import { isAlike, namesOf, within } from "./piles.js";
import { STAND_IN } from "./things.js";

const isSameCard = (one, other) => same(one, other) || namesOf(one).some((name) => namesOf(other).includes(name));

/** A new place beside `place`, if its table has room for one more after combining the `packs`. */
function newPlace({ place, section }, packs) {
  const path = place.slice(0, -1);
  const node = model.nodeAt(path);
  const size = Object.keys(Object.assign({}, ...packs.map((pack) => valueAt(pack, path)))).length;
  if (node.type !== "table" || node.fixed || size >= (node.max ?? Infinity)) return undefined;
  const taken = new Set(packs.flatMap((pack) => model.things(pack).map((thing) => thing.place.at(-1))));
  let number = 1;
  while (taken.has(`my-${section.name}-${number}`)) number++;
  return [...path, `my-${section.name}-${number}`];
}

/** The owner's decks that `pack` has changed since `start` go on naming the cards that were chosen for them. */
function swapReferences(pack, start, section, one, other) {
  const swapped = (key) => (key === one ? other : key === other ? one : key);
  for (const { place } of model.things(pack)) {
    const user = valueAt(pack, place);
    if (user.source !== OWNER || same(user, valueAt(start, place))) continue;
    for (const { key, node } of model.ownFields(place)) {
      if (!(node.item ?? node).sections?.includes(section.name) || !(key in user)) continue;
      user[key] = Array.isArray(user[key]) ? user[key].map(swapped) : swapped(user[key]);
    }
  }
}

/** A copy of `ours`, in which each new card whose place `theirs` has given to another card has a place of its own. */
export function withRoomFor(start, ours, theirs) {
  const pack = structuredClone(ours);
  const isNew = (side, place) => valueAt(side, place)?.source === OWNER && (valueAt(start, place)?.source ?? STAND_IN) === STAND_IN;
  const isUntouched = (side, place) => same(valueAt(side, place), valueAt(start, place));
  const collides = ({ place }) => isNew(ours, place) && isNew(theirs, place) && !isSameCard(valueAt(ours, place), valueAt(theirs, place));
  for (const pile of model.piles.filter((each) => !each.in_order)) {
    const colliding = within(pile, ours, model.things(ours)).filter(collides);
    const theirCards = within(pile, theirs, model.things(theirs)).map(({ place }) => place);
    for (const { place } of colliding) put(pack, place, structuredClone(valueAt(start, place)));
    for (const thing of colliding) {
      const card = structuredClone(valueAt(ours, thing.place));
      const free = theirCards.filter((place) => isUntouched(pack, place) && isAlike(pile, valueAt(theirs, place), card, place));
      const twin = free.find((place) => isNew(theirs, place) && isSameCard(valueAt(theirs, place), card));
      const standIn = free.find((place) => isUntouched(theirs, place) && valueAt(theirs, place).source === STAND_IN);
      const place = twin ?? standIn ?? newPlace(thing, [start, pack, theirs]) ?? thing.place;
      put(pack, place, card);
      swapReferences(pack, start, thing.section, thing.place.at(-1), place.at(-1));
    }
  }
  return pack;
}
