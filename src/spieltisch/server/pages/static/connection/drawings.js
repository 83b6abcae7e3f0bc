// Gets the table's drawings. The socket pushes them, and they are fetched while it is down or slow to answer.

import { ask } from "../api.js";
import { listen } from "../live.js";
import { report } from "../notices.js";
import { bearer, id, token } from "../seat.js";
import { loadArt } from "./art.js";
import { noteDrawing } from "./delivery.js";

const PATIENCE_MS = 3000;
const RETRY_MS = 2000;
const GONE = 404;

const art = loadArt();
let page = null;
let socket = null;
let gone = false;

/** The screen that was last asked for. Its number tells its drawings from those of earlier ones. */
let asked = { screen: null, number: 0 };
/** The number and version of the drawing that the page was last given. */
let given = { number: 0, version: 0 };
/** Each is resolved by a drawing of at least its `version`, or by the end of a fetch. */
let waiting = [];

let socketDown = false;
let refusedToken = null;
let fetching = false;
let outdated = false;
/** Until the next fetch: the socket's time to answer, or the pause after a failure. */
let timer = 0;

/** A pick counts only at the version at which it was made, as on the server. */
function asText({ pick, picked_at: pickedAt, ...rest }, version) {
  return JSON.stringify([rest, pickedAt >= version ? [pick, pickedAt] : null]);
}

const screenHasChanged = (version) => asText(page.screen(), version) !== asText(asked.screen, version);
const screenMessage = () => ({ screen: { ...asked.screen, number: asked.number } });

/** Ask for a new drawing. Resolves when it is shown, or cannot be had for now. */
export function refresh() {
  asked = { screen: page.screen(), number: asked.number + 1 };
  socket.send(screenMessage());
  return reach(0);
}

/** As `refresh`, for a version that the socket is going to push unasked. */
export function reach(version) {
  if (gone || (given.number === asked.number && given.version >= version)) return Promise.resolve();
  const shown = new Promise((resolve) => waiting.push({ version, resolve }));
  if (socketDown || fetching) fetchDrawings();
  else timer ||= setTimeout(doWithoutSocket, PATIENCE_MS);
  return shown;
}

function release(version) {
  for (const each of waiting) if (each.version <= version) each.resolve();
  waiting = waiting.filter((each) => each.version > version);
  if (!waiting.length) stopTimer();
}

function stopTimer() {
  clearTimeout(timer);
  timer = 0;
}

function arrive(drawing, number) {
  const { version } = drawing;
  if (gone || number !== asked.number || version < given.version) return;
  report("drawing", false);
  // A drawing for a screen that the page has left could show the secrets of someone who has gone.
  if (screenHasChanged(version)) return void refresh();
  given = { number, version };
  noteDrawing(drawing);
  page.show({ ...drawing, pick: version === asked.screen.picked_at ? asked.screen.pick : "" });
  release(version);
  if (screenHasChanged(version)) refresh();
}

function doWithoutSocket() {
  socketDown = true;
  fetchDrawings();
}

/** One request at a time, and another if more was asked for meanwhile. */
async function fetchDrawings() {
  outdated = true;
  if (fetching) return;
  fetching = true;
  let failure = null;
  try {
    while (outdated && !gone) {
      outdated = false;
      stopTimer();
      const { screen, number } = asked;
      const drawing = await ask(`/tables/${id}/drawing?${new URLSearchParams(screen)}`, { token: bearer() }).catch((refusal) => {
        failure = refusal;
      });
      if (!drawing) break;
      await art;
      arrive(drawing, number);
    }
  } finally {
    fetching = false;
    release(Infinity);
  }
  if (failure?.status === GONE) leave();
  else if (failure && !gone) {
    report("drawing", failure.message || true);
    timer = setTimeout(fetchDrawings, RETRY_MS);
  }
}

function leave() {
  gone = true;
  socket.stop();
  release(Infinity);
  page.deleted();
}

/**
 * `screen()` is what the page wants drawn, with the keys of a drawing's query. `show` gets each drawing, and
 * `presence` who is connected, or null. `upgraded` says that the server now has other scripts than these.
 */
export function watchDrawings(handlers) {
  page = handlers;
  asked = { screen: page.screen(), number: 1 };
  let greetedWith = null;
  socket = listen(id, art, {
    greeting() {
      // A server that was restored from a backup is at an earlier version.
      given = { number: 0, version: 0 };
      // A host's token that is no good still watches.
      greetedWith = token ?? (bearer() === refusedToken ? null : bearer());
      return { token: greetedWith, hidden: document.hidden, ...screenMessage() };
    },
    changed({ drawing, presence, number, assets }, html) {
      report("socket", false);
      page.presence(presence);
      if (!html) return;
      socketDown = false;
      if (!import.meta.url.includes(assets)) page.upgraded();
      arrive({ ...drawing, html }, number);
    },
    lost() {
      report("socket", true);
      page.presence(null);
      socketDown = true;
      if (waiting.length) fetchDrawings();
    },
    unseated() {
      refusedToken = greetedWith;
      doWithoutSocket();
    },
    failed: doWithoutSocket,
    deleted: leave,
  });
  document.addEventListener("visibilitychange", () => socket.send({ hidden: document.hidden }));
  art.then(() => reach(0));
}
