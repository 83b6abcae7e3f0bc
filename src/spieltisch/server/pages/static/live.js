// The socket that says when a table changes. It notices when it is dead, and reconnects by itself.

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 4000;
const HEARTBEAT_MS = 10000;
const ANSWER_MS = 5000;
const GREETING_MS = 10000;
const UNSEATED = 4403;
const DELETED = 4404;

/** `token` is asked at each connection, since a seat can be lost. Returns the function that stops it. */
export function listen(id, token, { changed, lost, unseated, deleted }) {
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

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${id}/live`);
    after(GREETING_MS, retry);
    socket.onopen = () => socket.send(JSON.stringify({ token: token() }));
    socket.onmessage = ({ data }) => {
      wait = FIRST_WAIT_MS;
      after(HEARTBEAT_MS, ping);
      const message = JSON.parse(data);
      if ("version" in message) changed(message);
    };
    socket.onclose = ({ code }) => {
      if (code === DELETED) deleted();
      else retry(code === UNSEATED ? unseated : lost);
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
  return () => {
    listening.abort();
    hangUp();
  };
}
