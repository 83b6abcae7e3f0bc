// The coach on the table page: how far a lesson has been read, and which hint is followed.
// Both outlast a reload.

import { recallTable, rememberTable } from "../memory.js";
import { id } from "../seat.js";
import { showGuide } from "./guide.js";
import { chosenHint, showHintList } from "./hint-list.js";

const NO_HINT = { hintedAt: null, followed: 0 };

const { step = 0, hintedAt = null, followed = 0 } = recallTable(id);
/** `hintedAt` is the version at which hints were given, and `followed` is the number of one of them, or 0. */
const place = { step, hintedAt, followed };

function change(changes) {
  Object.assign(place, changes);
  rememberTable(id, place);
}

export const readStep = (step) => change({ step });
export const openHints = (version) => change({ hintedAt: version, followed: 0 });
export const closeHints = () => change(NO_HINT);

/** Add to the screen that is asked for what the coach's card depends on. */
export function askForCoach(screen) {
  if (place.step) screen.step = place.step;
  if (place.hintedAt !== null) screen.hinted_at = place.hintedAt;
  if (place.followed) screen.followed = place.followed;
}

/**
 * Before the player's own move or pick, with the drawing that they see. From the list of hints, it begins to
 * follow the chosen one. A hint that has ended is kept until then, so that an undo can return to it.
 */
export function followHint({ coach }) {
  if (coach === "hints") change({ followed: chosenHint() });
  else if (coach !== "hint-step" && place.hintedAt !== null) closeHints();
}

/** After a drawing. Returns whether the coach has seen to what is in sight. */
export function settleCoach({ coach, guide, version, pick }, previous) {
  const listed = coach === "hints";
  showHintList({ fresh: listed && !(previous?.coach === coach && previous.version === version) });
  return showGuide(guide, `${version} ${place.step} ${pick}`) || listed;
}
