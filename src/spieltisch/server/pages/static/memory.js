// What this browser remembers: its seats' tokens, the links that it hands out as host, and a few preferences.

const PREFIX = "spieltisch.";
const TABLE = "table.";

/** What storage refused, kept for as long as the page lives. */
const unsaved = new Map();

export function recall(key, fallback = null) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Returns false where storage is blocked or full. */
export function remember(key, value) {
  dispatchEvent(new CustomEvent("remember", { detail: { key, value } }));
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/** `tokens` are the seats that this browser plays, the last used first. `links` are tokens for friends. */
export function recallTable(id) {
  const { token, ...facts } = recall(TABLE + id, {});
  return { tokens: token ? [token] : [], links: [], ...facts };
}

export function rememberTable(id, facts) {
  return remember(TABLE + id, { ...recallTable(id), visited: Date.now(), ...facts });
}

export function forgetTable(id) {
  unsaved.delete(TABLE + id);
  try {
    localStorage.removeItem(PREFIX + TABLE + id);
  } catch {
    // Blocked storage holds nothing to forget.
  }
}

/** A rematch takes the same tokens. What is known of it already may be newer, and stays. */
export function carryOver(id, rematch) {
  const [{ tokens, hostToken, links }, known] = [recallTable(id), recallTable(rematch)];
  if (!known.visited && (tokens.length || hostToken || links.length)) rememberTable(rematch, { tokens, hostToken, links });
}

/** What follows `start` in the keys that begin so. */
export function keysAfter(start) {
  let stored = [];
  try {
    stored = Object.keys(localStorage);
  } catch {
    // Blocked storage holds nothing.
  }
  const keys = new Set([...stored, ...[...unsaved.keys()].map((key) => PREFIX + key)]);
  return [...keys].filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
}

export const knownTables = () => keysAfter(TABLE).map((id) => ({ ...recallTable(id), id }));

/** Its own seat is the one that it does not hand out, and otherwise the last one used. */
export const ownToken = ({ tokens, links }) => tokens.find((token) => !links.includes(token)) ?? tokens[0];

export function forgetAll() {
  unsaved.clear();
  try {
    for (const key of keysAfter("")) localStorage.removeItem(PREFIX + key);
  } catch {
    // Blocked storage holds nothing to forget.
  }
}
