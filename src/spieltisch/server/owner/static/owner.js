// The owner's page. The server draws its lists, for the key after the # of the address.

import { ask, showProblem } from "/static/api.js";
import { copyOnClick } from "/static/sharing.js";
import "./language-links.js";

const TYPING_MS = 250;
const BAD_KEY = 403;
const GONE = 404;

const byId = (id) => document.getElementById(id);
const filter = byId("owner-filter");
const list = byId("owner-list");
const problem = byId("owner-problem");
const done = byId("owner-done");
const dialog = byId("owner-link");
const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
// A key has 22 characters. A terminal or a chat may have added punctuation.
const [token] = location.hash.slice(1).match(/^[\w-]{0,22}/);
const lang = document.documentElement.lang;

let page = 0;
let requests = 0;
let typing = 0;

function lock() {
  filter.hidden = true;
  list.replaceChildren();
  byId("owner-locked").hidden = false;
}

/** Do something, and show its refusal if there is one. */
async function attempt(action) {
  problem.replaceChildren();
  try {
    await action();
  } catch (refusal) {
    if (refusal.status === BAD_KEY) lock();
    if (refusal.status === GONE) await load().catch(() => {});
    showProblem(problem, refusal);
    problem.scrollIntoView({ block: "nearest" });
  }
}

async function load(wanted = page) {
  clearTimeout(typing);
  const { kind, search, status } = filter.elements;
  const query = new URLSearchParams({ search: search.value, page: wanted, lang });
  status.hidden = kind.value !== "tables";
  if (!status.hidden && status.value) query.set("status", status.value);
  const request = ++requests;
  const answer = await ask(`/owner/lists/${kind.value}?${query}`, { token });
  if (request !== requests) return;
  page = answer.page;
  filter.hidden = false;
  list.innerHTML = answer.html;
  for (const time of list.querySelectorAll("time")) time.textContent = dates.format(time.dataset.seconds * 1000);
  done.textContent = byId("owner-total").textContent;
}

/** Draw the list again after a change. The button is gone then, so the focus goes to the row in its place. */
async function reloadAt(row, message) {
  const place = [...row.parentElement.children].indexOf(row);
  await load();
  (list.querySelectorAll("li")[place]?.querySelector("a, button") ?? list).focus();
  done.textContent = message;
}

async function remove(row, question) {
  if (!confirm(question)) return;
  await ask(`/api/owner/${row.dataset.kind}/${row.dataset.id}`, { token, method: "DELETE" });
  await reloadAt(row, done.dataset.removed);
}

async function addHost(row, chosen) {
  const person = chosen || (await ask("/api/me", { token: "me", method: "POST" })).id;
  await ask(`/api/owner/tables/${row.dataset.id}/host`, { token, body: { person } });
  await reloadAt(row, done.dataset.hosted);
}

async function rename(row, name) {
  await ask(`/api/owner/people/${row.dataset.id}`, { token, method: "PATCH", body: { name } });
  await reloadAt(row, done.dataset.renamed);
}

async function showLink(row, title) {
  const { html } = await ask(`/owner/people/${row.dataset.id}/link?lang=${lang}`, { token, method: "POST" });
  byId("owner-link-title").textContent = title;
  byId("owner-link-body").innerHTML = html;
  dialog.showModal();
}

async function showTablesOf(row) {
  const { kind, search, status } = filter.elements;
  [kind.value, search.value, status.value] = ["tables", row.dataset.id, ""];
  await turnTo(0);
}

async function turnTo(wanted) {
  await load(wanted);
  list.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function toggle(button) {
  const panel = byId(button.getAttribute("aria-controls"));
  panel.hidden = !panel.hidden;
  button.setAttribute("aria-expanded", !panel.hidden);
  panel.querySelector("input")?.focus();
  panel.querySelector("input")?.select();
}

function press(button) {
  const row = button.closest("li");
  const data = button.dataset;
  if ("page" in data) return turnTo(data.page);
  if ("remove" in data) return remove(row, data.remove);
  if ("link" in data) return showLink(row, data.link);
  if ("host" in data) return addHost(row, data.host);
  if ("tables" in data) return showTablesOf(row);
  return toggle(button);
}

const search = () => attempt(() => load(0));

list.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (button) attempt(() => press(button));
});
list.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => rename(event.target.closest("li"), event.target.elements.name.value));
});
filter.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(search, target.type === "search" ? TYPING_MS : 0);
});
filter.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
// A new link differs only after the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
copyOnClick(dialog);

if (token) search();
else lock();
