// Names for new packs.

const LONGEST = 80;

/** `name`, with a number after it if one of the game's `packs` is called so. */
export function freeName(name, game, packs) {
  const taken = new Set(packs.filter((pack) => pack.game === game).map((pack) => pack.name));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${[...name].slice(0, LONGEST - 1 - `${number}`.length).join("")} ${number}`;
  return free;
}
