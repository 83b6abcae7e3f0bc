// The records page: upload a file, and list what this person has uploaded.

import { IN_OUR_LANGUAGE, Refusal, ask, showProblem } from "/static/api.js";
import { takeDrops } from "/static/drop.js";
import { recall, remember } from "/static/memory.js";
import { adoptAll } from "/static/person/adoption.js";
import { ME } from "/static/person/me.js";

const UPLOADS = "uploads";
const GONE = 404;
const TOO_LARGE = 413;

const byId = (id) => document.getElementById(id);
const [drop, chooser, checking, problem, section] = ["drop", "file", "checking", "problem", "uploads"].map(byId);
const language = document.documentElement.lang;

const forget = (id) => remember(UPLOADS, recall(UPLOADS, []).filter((known) => known.id !== id));

async function upload(files) {
  if (checking.textContent || !files.length) return;
  if (files.length > 1) return problem.replaceChildren(drop.dataset.several);
  if (files[0].size > Number(drop.dataset.largest)) return problem.replaceChildren(drop.dataset.tooLarge);
  problem.replaceChildren();
  checking.textContent = checking.dataset.text;
  try {
    // Bytes, since the server knows more encodings than `text()` does.
    const bytes = await files[0].arrayBuffer().catch(() => null);
    if (bytes) await send(bytes);
    else problem.replaceChildren(drop.dataset.unreadable);
  } finally {
    checking.textContent = "";
  }
}

async function send(body) {
  const pack = byId("list-pack")?.value;
  const headers = { ...IN_OUR_LANGUAGE, Authorization: `Bearer ${ME}` };
  const response = await fetch(`/api/records${pack ? `?pack=${pack}` : ""}`, { method: "POST", body, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) {
    if (!navigator.cookieEnabled) remember(UPLOADS, [{ id: answer.id, token: answer.token, added: Date.now() }, ...recall(UPLOADS, [])]);
    location.assign(`/records/${answer.id}`);
  } else if (response?.status === TOO_LARGE) {
    problem.replaceChildren(drop.dataset.tooLarge);
  } else {
    showProblem(problem, new Refusal(response?.status, answer?.detail));
  }
}

async function remove({ id, token }, entry) {
  try {
    await ask(`/api/records/${id}`, { token, method: "DELETE" });
  } catch (refusal) {
    if (refusal.status !== GONE) return showProblem(problem, refusal);
  }
  forget(id);
  entry.remove();
  section.hidden = !section.querySelector("li");
  (section.hidden ? chooser : section.querySelector("h2")).focus();
}

async function list() {
  const entries = section.querySelector("ul");
  entries.replaceChildren();
  await adoptAll();
  const own = await ask("/api/me/records", { token: ME }).catch(() => []);
  for (const known of [...own.map(({ id, added }) => ({ id, token: ME, added: 1000 * added })), ...recall(UPLOADS, [])]) {
    const summary = await ask(`/records/${known.id}/summary?lang=${language}`).catch(() => null);
    if (!summary) continue;
    entries.insertAdjacentHTML("beforeend", summary.html);
    const entry = entries.lastElementChild;
    const button = entry.querySelector("button");
    entry.querySelector("time").textContent = new Date(known.added).toLocaleDateString(language, { dateStyle: "medium" });
    button.addEventListener("click", () => confirm(button.dataset.question) && remove(known, entry));
    section.hidden = false;
  }
}

chooser.addEventListener("change", async () => {
  await upload([...chooser.files]);
  // The same file, mended, must count as a change.
  chooser.value = "";
});
byId("choose-list").addEventListener("click", () => chooser.click());
takeDrops(drop, upload);
addEventListener("pageshow", list);
