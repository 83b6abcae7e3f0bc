// The person's page: their name and devices, and taking up a personal link.

import { ask, showProblem } from "/static/api.js";
import { forgetAll, remember } from "/static/memory.js";
import { forgetOffline } from "/static/offline.js";
import { adoptAll } from "/static/person/adoption.js";
import { ME, me } from "/static/person/me.js";
import { copyOnClick } from "/static/sharing.js";
import { showTimes } from "/static/times.js";

const byId = (id) => document.getElementById(id);
const adopted = adoptAll();
let linkKey = "";

async function attempt(work) {
  byId("problem").replaceChildren();
  try {
    await adopted;
    await work();
  } catch (refusal) {
    showProblem(byId("problem"), refusal);
  }
}

function onSubmit(id, work) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(work);
  });
}

/** What this browser has stored is of the person that it was. */
async function startAfresh() {
  forgetAll();
  await forgetOffline();
  location.replace("/");
}

/** A chat may take the punctuation after a link for a part of it. */
async function offerLink(text) {
  linkKey = text.trim().split("#").at(-1).match(/^[\w-]{0,22}/)[0];
  history.replaceState(null, "", location.pathname);
  const { id, name } = await ask("/api/me/link/check", { body: { key: linkKey } });
  if (id === me?.id) return location.replace("/");
  const heading = byId("welcome").querySelector("h2");
  heading.textContent = name ? heading.dataset.text.replace("{}", () => name) : heading.dataset.nameless;
  byId("bring").checked = !me?.name || me.name === name;
  byId("welcome").hidden = false;
  byId("own").hidden = true;
  heading.focus();
}

onSubmit("welcome", async () => {
  await ask("/api/me/devices", { token: ME, body: { key: linkKey, bring: byId("bring").checked } });
  startAfresh();
});
onSubmit("pasting", () => offerLink(byId("pasted").value));
onSubmit("naming", async () => {
  const { name } = await ask("/api/me", { token: ME, method: "PATCH", body: { name: byId("name").value } });
  remember("name", name);
  byId("named").textContent = byId("named").dataset.text;
});

byId("new-link").addEventListener("click", () =>
  attempt(async () => {
    byId("link").innerHTML = (await ask(`/me/link?lang=${document.documentElement.lang}`, { token: ME, method: "POST" })).html;
    showTimes(byId("link"));
  }),
);
byId("own").addEventListener("click", ({ target: { id, dataset } }) => {
  if (!dataset.question || !confirm(dataset.question)) return;
  attempt(async () => {
    await ask(id === "delete" ? "/api/me" : `/api/me/devices/${dataset.remove}`, { token: ME, method: "DELETE" });
    if (id === "delete" || "this" in dataset) startAfresh();
    else location.reload();
  });
});
addEventListener("hashchange", () => attempt(() => offerLink(location.hash)));

copyOnClick(byId("link"));
showTimes(document);
if (location.hash) attempt(() => offerLink(location.hash));
