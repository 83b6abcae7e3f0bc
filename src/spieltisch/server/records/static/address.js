// The position in the page's address: `at` moves made, whose `eyes`, and whether a `mistake` there is marked.

// Browsers refuse a page that rewrites its address too often.
const REST_MS = 350;

let resting = false;
let pending = null;

export function readAddress() {
  const query = new URLSearchParams(location.search);
  const at = /^\d{1,9}$/.test(query.get("at")) ? Number(query.get("at")) : null;
  return { at, eyes: query.get("eyes"), mistake: query.has("mistake"), review: query.has("review") };
}

export function writeAddress({ at, eyes, mistake }) {
  pending = `?at=${at}${eyes === "actor" ? "" : `&eyes=${eyes}`}${mistake ? "&mistake" : ""}`;
  const other = document.querySelector(".site-nav [hreflang]");
  other.search = `${pending}&lang=${other.hreflang}`;
  if (!resting) flush();
}

function flush() {
  resting = pending !== null;
  if (!resting) return;
  history.replaceState(null, "", pending);
  pending = null;
  setTimeout(flush, REST_MS);
}
