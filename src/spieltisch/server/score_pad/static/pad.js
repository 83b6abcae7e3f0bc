// A score pad. This browser keeps the entries, and the server scores them.

import { ask } from "/static/api.js";
import { recall, remember } from "/static/memory.js";
import { keepForOffline } from "/static/offline.js";
import { ME } from "/static/person/me.js";
import { fill, isBlank, lastingEntries, listen, show, shownEntries } from "./form.js";
import { hideSum, showSum } from "./sum.js";

const RETRY_MS = 5000;
const NOT_LOGGED_IN = 401;
const TOO_MANY_REQUESTS = 429;
const SERVER_ERROR = 500;

const { game, pack, opponents } = document.getElementById("pad").dataset;
const part = (name) => document.getElementById(`pad-${name}`);
const [status, saving, earlier] = ["status", "saving", "earlier"].map(part);
const [saveButton, correctButton, clearButton] = ["save", "correct", "clear"].map(part);
const counts = [...document.querySelectorAll("[name=players]")];
const nameFields = [...document.querySelectorAll("[data-name]")];
const KEY = `pad.${game}`;

const newId = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** `id` names the result on the server, and `savedId` the last one saved. `saving` is "", "waiting", "saved" or "changed". */
const emptySheet = () => ({ id: newId(), entries: {}, saving: "" });

let sheet = { players: Number(counts.find((count) => count.defaultChecked).value), names: [], ...emptySheet(), ...recall(KEY, {}) };
let doubted = false;
let edits = 0;
let asking = false;
let retry;

function seats() {
  const players = nameFields.slice(0, sheet.players).map((field, at) => ({ slot: String(at), name: sheet.names[at]?.trim() || field.placeholder }));
  return [...players, ...JSON.parse(opponents)[sheet.players].map((name, at) => ({ slot: `opponent-${at}`, name }))];
}

function draw() {
  for (const [at, field] of nameFields.entries()) field.hidden = at >= sheet.players;
  show(sheet.entries, seats());
  if (sheet.saving !== "waiting") saving.textContent = saving.dataset[sheet.saving] ?? "";
  correctButton.hidden = sheet.saving !== "changed";
  saveButton.textContent = correctButton.hidden ? saveButton.dataset.first : saveButton.dataset.further;
}

function load() {
  earlier.hidden = sheet.saving !== "saved";
  for (const count of counts) count.checked = Number(count.value) === sheet.players;
  for (const [at, field] of nameFields.entries()) field.value = sheet.names[at] ?? "";
  fill(sheet.entries);
  refresh();
}

function refresh() {
  edits++;
  draw();
  send();
}

function change(changes) {
  sheet = { ...sheet, saving: sheet.saving === "saved" ? "changed" : sheet.saving, ...changes };
  remember(KEY, sheet);
  refresh();
}

function setSaving(state) {
  sheet.saving = state;
  if (state === "saved") sheet.savedId = sheet.id;
  remember(KEY, sheet);
  draw();
}

/** One request at a time. If the sheet has changed meanwhile, its answer is dropped and the next one follows. */
async function send() {
  if (asking) return;
  asking = true;
  clearTimeout(retry);
  const [sent, seated, save] = [edits, seats(), sheet.saving === "waiting"];
  const body = {
    players: sheet.players,
    pack: pack || null,
    table: shownEntries(sheet.entries, "table"),
    seats: seated.map(({ slot, name }) => ({ name, entries: shownEntries(sheet.entries, slot) })),
  };
  const path = `/api/pad/${game}/${save ? `results/${sheet.id}` : "score"}?lang=${document.documentElement.lang}`;
  let tally, refusal;
  try {
    tally = await ask(path, save ? { method: "PUT", token: ME, body } : { body });
  } catch (error) {
    refusal = error;
  }
  asking = false;
  if (sent !== edits) return send();
  if (refusal) return showRefusal(refusal, save);
  status.textContent = "";
  doubted = tally.doubts.length > 0;
  // A pad that nobody has written on has no winner, and nothing to question yet.
  showSum(isBlank(sheet.entries) ? { ...tally, winners: [], doubts: [] } : tally, seated);
  if (save) setSaving("saved");
}

function showRefusal({ status: code, message }, save) {
  hideSum();
  const unreachable = !message || code >= SERVER_ERROR;
  const text = unreachable ? status.dataset.offline : message;
  if (status.textContent !== text) status.textContent = text;
  if (unreachable || code === TOO_MANY_REQUESTS || code === NOT_LOGGED_IN) {
    retry = setTimeout(send, RETRY_MS);
    if (save) saving.textContent = saving.dataset.waiting;
  } else if (save) {
    setSaving(sheet.savedId === sheet.id ? "changed" : "");
  }
}

function saveAs(id) {
  if (!doubted || confirm(saveButton.dataset.doubted)) change({ id, saving: "waiting" });
}

function clear({ detail: clicks }) {
  // The button moves up under a finger that taps "Correct" twice.
  if (clicks > 1) return;
  if (sheet.saving !== "saved" && !confirm(clearButton.dataset.sure)) return;
  change({ ...emptySheet(), entries: lastingEntries(sheet.entries) });
  load();
  scrollTo(0, 0);
}

listen(
  () => sheet.entries,
  (slot, key, value) => change({ entries: { ...sheet.entries, [slot]: { ...sheet.entries[slot], [key]: value } } }),
);
for (const count of counts) count.addEventListener("change", () => change({ players: Number(count.value) }));
for (const field of nameFields) field.addEventListener("input", () => change({ names: nameFields.map(({ value }) => value) }));

// The next game may be typed over the last, and must not take its place in the history.
saveButton.addEventListener("click", () => saveAs(sheet.saving === "changed" ? newId() : sheet.id));
correctButton.addEventListener("click", () => {
  saveAs(sheet.id);
  if (correctButton.hidden) saveButton.focus();
});
for (const button of [clearButton, part("next")]) button.addEventListener("click", clear);
addEventListener("online", send);
// Another tab has the same pad open.
addEventListener("storage", ({ key }) => {
  if (!key?.endsWith(KEY)) return;
  sheet = recall(KEY, sheet);
  load();
});

load();
keepForOffline();
