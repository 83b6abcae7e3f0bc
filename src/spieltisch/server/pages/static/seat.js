// Which seat this tab plays: the person's own, unless they have chosen to open another in this tab.

import { carryOver, ownToken, recallTable, rememberTable } from "./memory.js";
import { adoptTables } from "./person/adoption.js";
import { ME } from "./person/me.js";

const facts = document.getElementById("table").dataset;
export const id = facts.table;

// A chat may take the punctuation after a link for a part of it. A token has 22 characters, and may end in - or _.
const tokenIn = (text) => text.match(/^[\w-]{0,22}/)[0];

if (facts.follows) carryOver(facts.follows, id);

// Where storage is blocked, the host's tokens follow the seat's in the fragment.
const [linked, hostToken, ...links] = location.hash.slice(1).split("/").map(tokenIn);
if (hostToken && !recallTable(id).hostToken) rememberTable(id, { hostToken, links, inviting: links.length > 0 });

const others = () => recallTable(id).tokens.filter((known) => known !== token);
const own = "seated" in facts ? ME : ownToken(recallTable(id));
const hosting = "hosting" in facts || Boolean(recallTable(id).hostToken);
/** The history entry outlives a reload, and belongs to this tab alone. */
const borrowed = history.state?.borrowed;

/** A link that may be someone else's, and so is not followed without asking. */
export const offered = navigator.cookieEnabled && (own || hosting) && !hostToken && ![own, borrowed].includes(linked) ? linked : "";

export let token = (!offered && linked) || borrowed || own || null;

export const hostKey = () => (hosting ? (recallTable(id).hostToken ?? ME) : null);

/** A host without a seat is still more than a spectator. */
export const bearer = () => token ?? hostKey();

export const dropLink = () => history.replaceState({ borrowed }, "", location.pathname);

/** A link's token is stored only once it has proved good, so that a mangled link cannot cost a seat. */
export function keepSeat() {
  const isNew = token && token !== ME && token !== borrowed;
  const stored = !(isNew || hostToken) || rememberTable(id, { tokens: isNew ? [token, ...others()] : others() });
  if (stored && !offered) dropLink();
  return adoptTables([{ ...recallTable(id), id }]);
}

export function giveUpSeat() {
  if (recallTable(id).tokens.includes(token)) rememberTable(id, { tokens: others() });
  token = null;
  if (!offered) history.replaceState(null, "", hostToken ? location.href : location.pathname);
}

export function followRematch(rematch) {
  const hosting = location.hash.includes("/") ? [hostToken, ...recallTable(id).links] : [];
  const seat = token === ME ? "" : (token ?? "");
  location.assign(`/tables/${rematch}#${[seat, ...hosting].join("/")}`);
}

// Another seat's link to this table differs only after the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
