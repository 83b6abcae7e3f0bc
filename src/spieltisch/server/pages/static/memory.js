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
  const [old, known] = [recallTable(id), recallTable(rematch)];
  if (!known.visited && (old.tokens.length || old.hostToken)) rememberTable(rematch, { ...old, visited: Date.now() });
}

/** The last one visited comes first. */
export function knownTables() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + TABLE))
      .map((key) => key.slice((PREFIX + TABLE).length))
      .map((id) => ({ ...recallTable(id), id }))
      .sort((one, other) => other.visited - one.visited);
  } catch {
    return [];
  }
}
