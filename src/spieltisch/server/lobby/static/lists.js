// The start page's lists of tables, which follow the games live.

import { ask, showProblem } from "/static/api.js";
import { knownTables } from "/static/memory.js";
import { morph } from "/static/morph.js";
import { adoptAll } from "/static/person/adoption.js";
import { ME } from "/static/person/me.js";
import { followNews } from "/static/person/news.js";
import { showTimes } from "/static/times.js";

const byId = (id) => document.getElementById(id);
let page = 0;
let requests = 0;

/** A browser may have stored a second seat at a table. The person holds only one, so that one gets a link. */
function addOtherSeats(list) {
  for (const { id, tokens } of knownTables()) {
    const entry = list.querySelector(`#running [data-table="${CSS.escape(id)}"]`);
    for (const token of entry ? tokens : []) {
      const text = entry.closest("section").dataset.otherSeat;
      entry.append(Object.assign(document.createElement("a"), { href: `/tables/${id}#${token}`, textContent: text }));
    }
  }
}

async function refresh() {
  const request = ++requests;
  const lists = await ask(`/lobby/tables?lang=${document.documentElement.lang}&page=${page}`, { token: ME }).catch(() => null);
  if (!lists || request !== requests) return;
  for (const part of ["current", "past"]) {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: lists[part] });
    content.getElementById("finished")?.toggleAttribute("open", byId("finished")?.open ?? false);
    showTimes(content);
    addOtherSeats(content);
    morph(byId(`${part}-games`), content);
  }
  byId("current-games").dataset.ready = "";
  if (lists.waiting) navigator.setAppBadge?.(lists.waiting).catch(() => {});
  else navigator.clearAppBadge?.().catch(() => {});
}

async function hide({ hide: id, question }) {
  if (!confirm(question)) return;
  try {
    await ask(`/api/me/tables/${id}`, { token: ME, method: "DELETE" });
  } catch (refusal) {
    showProblem(byId("problem"), refusal);
  }
  refresh();
}

document.querySelector("main").addEventListener("click", ({ target }) => {
  const dataset = target.closest("button")?.dataset ?? {};
  if (dataset.hide) hide(dataset);
  if (dataset.page) {
    page = Number(dataset.page);
    refresh();
  }
});

adoptAll().then(() => {
  refresh();
  followNews(refresh);
});
