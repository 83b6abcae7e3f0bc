// The socket that says when a list of tables has changed.

import { ME } from "./me.js";

const FIRST_WAIT_MS = 1000;
const REFUSED = 4403;
const LONGEST_WAIT_MS = 30000;

/** `changed` is called at each change and each connection. `watch` is the id of an invitation to follow too. */
export function followNews(changed, watch = null) {
  let socket = null;
  let wait = FIRST_WAIT_MS;
  let timer = 0;

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onclose = null;
    socket?.close();
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/me/live`);
    socket.onopen = () => socket.send(JSON.stringify({ token: ME, watch }));
    socket.onmessage = () => {
      wait = FIRST_WAIT_MS;
      changed();
    };
    socket.onclose = ({ code }) => {
      // The club's password has changed. The page then asks for it.
      if (code === REFUSED) return location.reload();
      timer = setTimeout(connect, wait);
      wait = Math.min(2 * wait, LONGEST_WAIT_MS);
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
