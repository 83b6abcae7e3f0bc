// The person whose browser this is.

/** With this token, a request acts as the person. The server knows who that is by its cookie. */
export const ME = "me";

/** `{ id, name, settings, packs }` as of the page's loading, or null if the browser has nothing to keep yet. */
export const me = JSON.parse(document.querySelector("meta[name=spieltisch-person]").content);
