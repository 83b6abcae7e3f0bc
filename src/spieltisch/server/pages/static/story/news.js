// What a drawing brings that the one before it did not have: lines of the log, their moments, and an undo.

import { placesOf, settleLog } from "./lines.js";
import { settleMoments } from "./moments.js";

const root = document.getElementById("table");
const keyOf = (line) => `${line.id} ${line.textContent}`;

let known = new Set();

/** Earlier lines may appear too: when the log is extended, or when a shared screen changes hands. */
function newLines() {
  const lines = [...root.querySelectorAll(".log-line")];
  const isNotice = (line) => line.matches(".log-notice");
  const firstKnown = lines.findIndex((line) => known.has(keyOf(line)));
  const lastKnown = lines.findLastIndex((line) => known.has(keyOf(line)) && !isNotice(line));
  const fresh = lines.filter((line, at) => !known.has(keyOf(line)) && at > (isNotice(line) ? firstKnown : lastKnown));
  known = new Set(lines.map(keyOf));
  return fresh;
}

/**
 * Show a drawing's moments, and return the sentences to read out.
 * Without `previous`, the drawing is all history, and nothing is told.
 */
export function tellNews(drawing, previous) {
  settleLog();
  const lines = newLines();
  if (!previous) {
    settleMoments([], { dropEarlier: true });
    return [];
  }
  const undone = drawing.undone?.version > previous.version ? [drawing.undone] : [];
  const byKey = new Map(drawing.moments);
  const moments = lines
    .map((line) => ({ html: byKey.get(line.id.replace("log-", "")), places: placesOf(line) }))
    .filter(({ html }) => html);
  settleMoments([...undone, ...moments], { dropEarlier: undone.length > 0 });
  return [...undone.map(({ text }) => text), ...lines.map((line) => line.textContent)];
}
