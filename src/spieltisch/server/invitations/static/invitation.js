// The page of a table that waits for its players.

import { ask, enterTable, showProblem } from "/static/api.js";
import { recall } from "/static/memory.js";
import { morph } from "/static/morph.js";
import { ME } from "/static/person/me.js";
import { followNews } from "/static/person/news.js";
import { copyOnClick } from "/static/sharing.js";

const byId = (id) => document.getElementById(id);
const { id, fewest } = byId("invitation").dataset;
const joining = byId("joining");
let seated = false;
let requests = 0;
let busy = false;

const call = (path, how) => ask(`/api/invitations/${id}${path}`, { token: ME, ...how });

function show({ html, seats, host, taken, name }) {
  morph(byId("seats"), Object.assign(document.createElement("template"), { innerHTML: html }).content);
  const own = seats.find((seat) => seat.you);
  const open = seats.filter((seat) => !seat.name && !seat.bot);
  if (name && !seated) byId("name").value = name;
  seated = Boolean(own);
  const inputs = [...joining.elements.colour];
  for (const input of inputs) input.disabled = taken.includes(input.value) && input.value !== own?.colour;
  if (own || !inputs.some((input) => input.checked && !input.disabled)) joining.elements.colour.value = (own ?? open[0])?.colour;
  joining.hidden = !own && !open.length;
  byId("join").hidden = seated;
  byId("waiting").hidden = host || !own;
  byId("full").hidden = host || !joining.hidden;
  // A host's first step is to pass the link on.
  if (host && byId("starting").hidden) joining.before(byId("inviting"));
  byId("starting").hidden = !host;
  byId("filling").hidden = byId("inviting").hidden = !open.length;
  byId("without").disabled = seats.length - open.length < Number(fewest);
}

async function refresh() {
  const request = ++requests;
  const invitation = await ask(`/join/${id}/seats?lang=${document.documentElement.lang}`, { token: ME }).catch(() => undefined);
  if (request !== requests || busy) return;
  // This address now leads to the table, or says that the invitation was cancelled.
  if (invitation === null) location.replace(`/join/${id}`);
  else if (invitation) show(invitation);
}

/** `work` resolves to true if it leaves the page. Meanwhile no news may lead away from it. */
async function attempt(work) {
  if (busy) return;
  busy = true;
  byId("problem").replaceChildren();
  try {
    if ((await work()) === true) return;
  } catch (refusal) {
    showProblem(byId("problem"), refusal);
  }
  busy = false;
  refresh();
}

function join() {
  attempt(() => call("/seats", { body: { name: byId("name").value, colour: joining.elements.colour.value || undefined } }));
}

joining.addEventListener("submit", (event) => {
  event.preventDefault();
  join();
});
joining.addEventListener("change", () => seated && joining.reportValidity() && join());
byId("seats").addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.free) attempt(() => call(`/seats/${dataset.free}`, { method: "DELETE" }));
});
byId("starting").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    const table = await call("/start", { body: { bot: byId("bot").value || null } });
    // This page now leads to the table, so the back button would never get past it.
    enterTable(table, undefined, { replace: true });
    return true;
  });
});
byId("cancel").addEventListener("click", ({ target }) => {
  if (!confirm(target.dataset.question)) return;
  attempt(async () => {
    await call("", { method: "DELETE" });
    location.replace("/");
    return true;
  });
});
addEventListener("pageshow", () => {
  busy = false;
  refresh();
});

byId("name").value = recall("name", "");
copyOnClick(byId("inviting"));
followNews(refresh, id);
