// Which seat this tab plays. A browser may hold several at one table, and each tab keeps to its own.

import { carryOver, recallTable, rememberTable } from "./memory.js";

export const id = document.getElementById("table").dataset.table;

// A chat may take the punctuation after a link for a part of it. A token has 22 characters, and may end in - or _.
const tokenIn = (text) => text.match(/^[\w-]{0,22}/)[0];

// Where storage is blocked, the host's tokens follow the seat's in the fragment.
const [linked, hostToken, ...links] = location.hash.slice(1).split("/").map(tokenIn);
if (hostToken && !recallTable(id).hostToken) rememberTable(id, { hostToken, links, inviting: links.length > 0 });

const others = () => recallTable(id).tokens.filter((known) => known !== token);

/** The history entry outlives a reload, and belongs to this tab alone. */
export let token = linked || history.state?.token || recallTable(id).tokens[0] || null;

/** A host without a seat is still more than a spectator. */
export const bearer = () => token ?? recallTable(id).hostToken;

/** A link's token is stored only once it has proved good, so that a mangled link cannot cost a seat. */
export function keepSeat() {
  const tokens = token ? [token, ...others()] : others();
  const ours = tokens.length > 0 || recallTable(id).hostToken;
  if (!ours || rememberTable(id, { tokens })) history.replaceState({ token }, "", location.pathname);
}

export function giveUpSeat() {
  if (recallTable(id).tokens.includes(token)) rememberTable(id, { tokens: others() });
  token = null;
  history.replaceState(null, "", hostToken ? location.href : location.pathname);
}

/** After a link that is no good: a seat that this browser has anyway. Returns whether there is one. */
export function takeStoredSeat() {
  token = (linked && recallTable(id).tokens[0]) || null;
  return token !== null;
}

export function followRematch(rematch) {
  carryOver(id, rematch);
  const hosting = location.hash.includes("/") ? [hostToken, ...recallTable(id).links] : [];
  location.assign(`/tables/${rematch}#${[token ?? "", ...hosting].join("/")}`);
}

// Another seat's link to this table differs only after the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
