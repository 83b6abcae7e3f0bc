// Who is at the table, the links that invite them, and what the host can do.

import { ask, showProblem } from "./api.js";
import { forgetTable, recallTable, rememberTable } from "./memory.js";
import { morph } from "./morph.js";
import { id, token } from "./seat.js";
import { hideTip } from "./tips.js";

const COPIED_MS = 2000;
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
  const { hostToken, links } = recallTable(id);
  const sheet = await ask(`/tables/${id}/company?lang=${document.documentElement.lang}`, {
    token,
    body: { host_token: hostToken ?? null, tokens: links },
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

/** Plain http has no clipboard API. If the older way fails too, the link is left selected. */
async function copy(button) {
  const field = byId(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    if (!document.execCommand("copy")) return;
    button.focus();
  }
  const status = byId("company-status");
  status.textContent = status.dataset.copied;
  if (button.classList.contains("copied")) return;
  const label = button.lastChild.textContent;
  button.classList.add("copied");
  button.lastChild.textContent = status.dataset.copied;
  setTimeout(() => {
    button.classList.remove("copied");
    button.lastChild.textContent = label;
    status.textContent = "";
  }, COPIED_MS);
}

const asHost = (path, how) => ask(`/api/tables/${id}${path}`, { token: recallTable(id).hostToken, ...how });

async function newLink(seat) {
  const link = await asHost(`/seats/${seat}/link`, { method: "POST" });
  rememberTable(id, { links: [...recallTable(id).links, link.token].slice(-MOST_LINKS) });
  await load();
  byId(`copy-${seat}`)?.focus();
}

async function handOver(seat) {
  await asHost(`/seats/${seat}/bot`, { body: { bot: byId(`bot-${seat}`).value } });
  await load();
  byId(`new-link-${seat}`)?.focus();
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
dialog.addEventListener("click", ({ target, detail }) => {
  if (target.matches("input")) target.select();
  const button = target.closest("button");
  // The second half of a double click would undo the first, or end the link that it made.
  if (!button || detail > 1) return;
  const { dataset } = button;
  if ("copy" in dataset) copy(button);
  else if ("newLink" in dataset) once(() => newLink(dataset.newLink));
  else if ("handOver" in dataset) once(() => handOver(dataset.handOver));
  else if ("delete" in dataset) once(deleteTable);
});
dialog.addEventListener("toggle", ({ target }) => target.matches("details[open]") && target.scrollIntoView(), true);
// Another tab of the host may have made a link.
addEventListener("storage", ({ key }) => dialog.open && key?.endsWith(id) && attempt(load));
