// The socket that says when a table changes. It reconnects by itself.

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 4000;

export function listen(id, token, { changed, lost }) {
  let socket = null;
  let timer = 0;
  let wait = FIRST_WAIT_MS;

  function connect() {
    clearTimeout(timer);
    const previous = socket;
    const own = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${id}/live`);
    socket = own;
    previous?.close();
    own.addEventListener("open", () => own.send(JSON.stringify({ token })));
    own.addEventListener("message", ({ data }) => {
      wait = FIRST_WAIT_MS;
      changed(JSON.parse(data));
    });
    own.addEventListener("close", () => {
      if (own !== socket) return;
      lost();
      timer = setTimeout(connect, wait);
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    });
  }

  // A socket that slept through a change of network can look open and stay silent.
  addEventListener("online", connect);
  addEventListener("offline", lost);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
