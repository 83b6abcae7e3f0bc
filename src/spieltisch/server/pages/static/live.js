// The socket that pushes a table's drawings. It notices when it is dead, and reconnects by itself.

import { applyPatch, inflate } from "./connection/patches.js";

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 4000;
const HEARTBEAT_MS = 10000;
const ANSWER_MS = 5000;
const GREETING_MS = 10000;
const SERVER_FAILED = 1011;
const UNSEATED = 4403;
const DELETED = 4404;

/**
 * `greeting` is asked at each connection, since a seat can be lost. Once `ready` has resolved, `changed` gets each
 * message, with the drawing's HTML if it brings one and no newer one waits.
 */
export function listen(id, ready, { greeting, changed, lost, unseated, failed, deleted }) {
  const listening = new AbortController();
  let socket = null;
  let wait = FIRST_WAIT_MS;
  let pings = 0;
  // One timer is enough: the next attempt, the next ping, or the deadline for an answer.
  let timer = 0;

  function after(ms, deed) {
    clearTimeout(timer);
    timer = setTimeout(deed, ms);
  }

  // A dead socket may take minutes to report its closing, so nothing waits for that.
  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function retry(tell = lost) {
    hangUp();
    tell();
    after(wait, connect);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  function ping() {
    socket.send(JSON.stringify({ ping: ++pings }));
    after(ANSWER_MS, retry);
  }

  // Inflating takes a while, and each patch builds on the one before, so messages are read in turn.
  function reader(own) {
    let queue = ready;
    let bytes = new Uint8Array();
    let patches = 0;

    async function read(data) {
      let message;
      try {
        message = typeof data === "string" ? JSON.parse(data) : await inflate(data);
        if (message.patch) bytes = applyPatch(bytes, message);
      } catch {
        if (socket === own) retry(failed);
      }
      if (socket !== own) return;
      wait = FIRST_WAIT_MS;
      if (message.presence) changed(message, message.patch && --patches === 0 ? new TextDecoder().decode(bytes) : null);
    }

    return ({ data }) => {
      after(HEARTBEAT_MS, ping);
      if (typeof data !== "string") patches++;
      queue = queue.then(() => read(data)).catch(reportError);
    };
  }

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${id}/live`);
    after(GREETING_MS, retry);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify(greeting()));
    socket.onmessage = reader(socket);
    socket.onclose = ({ code }) => {
      if (code === DELETED) deleted();
      else retry({ [UNSEATED]: unseated, [SERVER_FAILED]: failed }[code]);
    };
  }

  // A socket that slept through a change of network can look open and stay silent.
  function wake() {
    if (document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) ping();
    else connect();
  }

  const { signal } = listening;
  addEventListener("online", connect, { signal });
  addEventListener("offline", () => retry(), { signal });
  addEventListener("pagehide", hangUp, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && connect(), { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  connect();
  return {
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    stop() {
      listening.abort();
      hangUp();
    },
  };
}
