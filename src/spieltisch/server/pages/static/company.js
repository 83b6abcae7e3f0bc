// Who is at the table, the links that invite them, and what the host can do.

import { ask, showProblem } from "./api.js";
import { forgetTable, recallTable, rememberTable } from "./memory.js";
import { morph } from "./morph.js";
import { playHere } from "./person/offer.js";
import { hostKey, id, token } from "./seat.js";
import { copyOnClick } from "./sharing.js";
import { hideTip } from "./tips.js";

const MOST_LINKS = 32;

const byId = (id) => document.getElementById(id);
const dialog = byId("company");
const problem = byId("company-problem");
let presence = null;
let seating = null;
let requests = 0;
let busy = false;

/** Null while offline, when nobody's presence is known. */
export function showPresence(now) {
  presence = now;
  for (const sign of document.querySelectorAll("[data-presence]")) {
    if (presence) sign.dataset.here = presence.seats[sign.dataset.presence];
    else delete sign.dataset.here;
  }
  for (const count of document.querySelectorAll(".spectators")) {
    count.hidden = !presence?.watchers;
    count.querySelector("b").textContent = presence?.watchers ?? "";
  }
}

export function settleCompany(drawing) {
  showPresence(presence);
  if (drawing.seating === seating) return;
  seating = drawing.seating;
  if (recallTable(id).inviting) {
    rememberTable(id, { inviting: false });
    open();
  } else if (dialog.open) attempt(load);
}

async function load() {
  const request = ++requests;
  const { links } = recallTable(id);
  const sheet = await ask(`/tables/${id}/company?lang=${document.documentElement.lang}`, {
    token,
    body: { host_token: hostKey(), tokens: links },
  });
  if (request !== requests) return;
  const template = document.createElement("template");
  template.innerHTML = sheet.html;
  morph(byId("company-sheet"), template.content);
  showPresence(presence);
}

async function attempt(deed) {
  try {
    await deed();
  } catch (refusal) {
    showProblem(problem, refusal);
  }
}

async function open() {
  problem.replaceChildren();
  byId("deleting")?.removeAttribute("open");
  hideTip();
  await attempt(load);
  if (!dialog.open) dialog.showModal();
}

const asHost = (path, how) => ask(`/api/tables/${id}${path}`, { token: hostKey(), ...how });

async function newLink(seat) {
  const link = await asHost(`/seats/${seat}/link?rematches=true`, { method: "POST" });
  rememberTable(id, { links: [...recallTable(id).links, link.token].slice(-MOST_LINKS) });
  await load();
  byId(`copy-${seat}`)?.focus();
}

async function handOver(seat) {
  await asHost(`/seats/${seat}/bot`, { body: { bot: byId(`bot-${seat}`).value } });
  await load();
  byId(`new-link-${seat}`)?.focus();
}

async function changeOwnSeat(seat, call, body) {
  await ask(`/api/tables/${id}/seats/${seat}/${call}`, { token, body, minimal: true });
  dialog.close();
}

async function deleteTable() {
  await asHost("", { method: "DELETE" });
  forgetTable(id);
  location.replace("/");
}

async function once(deed) {
  if (busy) return;
  busy = true;
  problem.replaceChildren();
  await attempt(deed);
  busy = false;
}

byId("company-button").addEventListener("click", open);
byId("leaving-button").addEventListener("click", async () => {
  byId("table-menu").open = false;
  await open();
  dialog.querySelector("[data-leave]")?.focus();
});
copyOnClick(dialog);
dialog.addEventListener("click", (event) => {
  const { target, detail } = event;
  if (target.matches("[data-play-here]") && navigator.cookieEnabled) {
    event.preventDefault();
    once(() => playHere(target.hash.slice(1)));
  }
  const button = target.closest("button");
  // The second half of a double click would undo the first, or end the link that it made.
  if (!button || detail > 1) return;
  const { dataset } = button;
  if (dataset.question && !confirm(dataset.question)) return;
  if ("leave" in dataset) once(() => changeOwnSeat(dataset.leave, "leave", {}));
  else if ("resign" in dataset) once(() => changeOwnSeat(dataset.resign, "leave", { resign: true }));
  else if ("return" in dataset) once(() => changeOwnSeat(dataset.return, "return", {}));
  else if ("newLink" in dataset) once(() => newLink(dataset.newLink));
  else if ("handOver" in dataset) once(() => handOver(dataset.handOver));
  else if ("delete" in dataset) once(deleteTable);
});
dialog.addEventListener("toggle", ({ target }) => target.matches("details[open]") && target.scrollIntoView(), true);
// Another tab of the host may have made a link.
addEventListener("storage", ({ key }) => dialog.open && key?.endsWith(id) && attempt(load));
