// Gets a move or an undo to the server, however long the connection is away.
// Sending one twice does no harm: it names the table's version, and the server takes one request for each version.

import { report, tellNotMade, tellUnsent } from "../notices.js";

const RETRY_MS = 2000;
const STALE = 409;

/** For each call that is kept, the table's version after it was last made. */
const LAST_MADE = {
  moves: (drawing) => drawing.moved_at,
  undo: (drawing) => drawing.undone?.version ?? 0,
};

let takeDrawing = null;

/** Call this with every drawing that arrives. */
export function noteDrawing(drawing) {
  takeDrawing?.(drawing);
  takeDrawing = null;
}

/**
 * Repeat `post` until the server answers it, or a drawing shows that the table has left `version`.
 * `refresh` asks for a drawing, and goes on asking while none comes. Calls that change no move are tried once.
 */
export async function deliver(call, version, post, refresh) {
  if (!(call in LAST_MADE)) return post();
  tellUnsent(true);
  try {
    for (let repeated = false; ; repeated = true) {
      try {
        return await post();
      } catch (refusal) {
        // A repeat is stale if the first request got through after all.
        if (refusal.message && !(repeated && refusal.status === STALE)) throw refusal;
        report("move", repeated && !refusal.message);
        if (repeated && !refusal.message) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
      const drawing = await new Promise((resolve) => {
        takeDrawing = resolve;
        refresh();
      });
      if (drawing.version === version) continue;
      if (LAST_MADE[call](drawing) <= version) tellNotMade();
      return null;
    }
  } finally {
    report("move", false);
    tellUnsent(false);
  }
}
