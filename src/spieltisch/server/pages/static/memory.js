// What this browser remembers: its seats' tokens and a few preferences.

const PREFIX = "spieltisch.";
const TABLE = "table.";

export function recall(key, fallback = null) {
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
    return true;
  } catch {
    return false;
  }
}

export function recallTable(id) {
  return recall(TABLE + id, {});
}

export function rememberTable(id, facts) {
  return remember(TABLE + id, { ...recallTable(id), ...facts, visited: Date.now() });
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
