// The pile at which this browser left a draft, so that "Go on editing" leads back to it.

import { recall, remember } from "/static/memory.js";

const keyOf = (game, pack) => `last-pile.${game}.${pack ?? "new"}`;

/** `pile` is the value of `entering` in the editor's address, and null in the gallery. */
export const rememberPile = (game, pack, pile) => remember(keyOf(game, pack), pile);

export function leadToLastPile(link, game) {
  const address = new URL(link.href);
  const pile = recall(keyOf(game, address.searchParams.get("pack")));
  if (pile === null) return;
  address.searchParams.set("entering", pile);
  link.href = address;
}
