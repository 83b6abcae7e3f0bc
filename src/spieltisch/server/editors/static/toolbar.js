// The pack's name, undo and redo, the list of mistakes, and the ways to save.

import { ask, showProblem } from "/static/api.js";
import { ownsPack, savePack } from "/workshop/static/packs.js";
import { settleConflict } from "./conflicts.js";
import { draft, problemLine, work } from "./draft.js";
import { freeName } from "./names.js";

const part = (name) => document.getElementById(`draft-${name}`);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
let saving = false;

function showState() {
  const settled = draft.id ? "saved" : "untouched";
  const shared = draft.store.onServer && (draft.store.sent || !draft.kept);
  const kept = shared ? "shared" : draft.kept ? "unsaved" : "unkept";
  const state = saving ? "saving" : draft.unsaved ? kept : settled;
  Object.assign(part("versions"), { hidden: !draft.id, href: `/workshop/packs/${encodeURIComponent(draft.id)}` });
  if (part("status").dataset.state !== state) part("status").textContent = part("status").dataset[state];
  part("status").dataset.state = state;
  if (part("name").value !== draft.pack.name) part("name").value = draft.pack.name;
  const possible = { undo: draft.canUndo, redo: draft.canRedo, discard: draft.unsaved, save: !saving, play: !saving };
  for (const [name, able] of Object.entries(possible)) part(name).ariaDisabled = String(!able);
}

function showMistakes() {
  const summary = part("mistakes").querySelector("summary");
  const count = draft.mistakes.length;
  part("mistakes").hidden = count === 0;
  summary.textContent = count === 1 ? summary.dataset.one : summary.dataset.many.replace("{count}", count);
  part("mistakes").querySelector("ul").replaceChildren(...draft.mistakes.map(mistakeLine));
}

function mistakeLine(mistake) {
  const line = element("li");
  const { text: textContent, language: lang } = draft.wording(mistake);
  const text = element("span", { textContent, lang });
  if (!mistake.path.length) return line.append(text), line;
  const named = mistake.path.length === 1 && mistake.path[0] === "name";
  const place = named ? part("name").labels[0].textContent : draft.placeName(mistake.path);
  const button = element("button", { type: "button" });
  button.append(element("b", { textContent: place }), ": ", text);
  button.onclick = () => (named ? part("name").focus() : draft.dispatchEvent(new CustomEvent("lead", { detail: mistake })));
  line.append(button);
  return line;
}

function pointAtMistakes() {
  part("mistakes").open = true;
  part("mistakes").querySelector("summary").focus();
}

const wouldLoseComments = async () => Boolean(draft.id) && ownsPack(draft.id) && draft.hasComments();

/** So that the copy can be told from its original. */
function renameCopy(packs) {
  const [before, after] = part("comments").dataset.name.split("{name}");
  const stem = [...draft.pack.name].slice(0, part("name").maxLength - before.length - after.length).join("");
  if (draft.pack.name === draft.savedName) draft.change((pack) => (pack.name = freeName(before + stem + after, draft.game, packs)));
}

function renameNew(packs) {
  const name = draft.pack.name;
  if (name === draft.savedName) draft.change((pack) => (pack.name = freeName(name, draft.game, packs)));
}

function showNotes({ notes, translated_notes: translated }) {
  const lang = translated?.[document.documentElement.lang] ? document.documentElement.lang : "en";
  const lines = (translated?.[lang] ?? notes).map((textContent) => element("li", { textContent, lang }));
  part("notes").querySelector("ul").replaceChildren(...lines);
  part("notes").hidden = lines.length === 0;
}

/** Hand the pack's file to `use`, unless it has mistakes or `prepare` says no. */
async function withFile(use, prepare) {
  problemLine.replaceChildren();
  try {
    if (!(await prepare())) return;
    await draft.check();
    if (draft.mistakes.length) return pointAtMistakes();
    const sent = draft.text;
    await use((await work("file", sent)).text, sent);
  } catch (refusal) {
    if (!refusal.mistakes?.length) return showProblem(problemLine, refusal);
    draft.refuse(refusal.mistakes);
    pointAtMistakes();
  }
}

async function save() {
  if (saving) return false;
  saving = true;
  showState();
  const saved = await trySaving();
  await draft.store.send();
  saving = false;
  showState();
  return saved;
}

async function trySaving() {
  let [saved, asCopy, note] = [false, false, ""];
  const prepare = async () => {
    const packs = await ask("/api/packs");
    const stored = packs.find(({ id }) => id === draft.id);
    saved = stored?.version === draft.version && !draft.unsaved;
    if (saved) return false;
    if (stored && ownsPack(draft.id) && stored.version !== draft.version) {
      const choice = await settleConflict(stored);
      if (!choice) return false;
      asCopy = choice === "copy";
    } else if (stored && (await wouldLoseComments())) [asCopy, note] = [true, part("comments").dataset.copied];
    else asCopy = !stored || !ownsPack(draft.id);
    if (draft.id && !stored) note = part("comments").dataset.deleted;
    if (asCopy) (stored ? renameCopy : renameNew)(packs);
    return true;
  };
  await withFile(async (file, sent) => {
    const pack = await savePack(file, asCopy ? null : draft.id, "", draft.version).catch((refusal) => {
      if (refusal.status !== 409) throw refusal;
    });
    if (!pack) return (saved = await trySaving());
    draft.savedAs(pack.id, sent, pack.version);
    showNotes(pack);
    part("comments").textContent = note;
    saved = true;
  }, prepare);
  return saved;
}

async function download() {
  problemLine.replaceChildren();
  try {
    await draft.check();
    const { text } = await work(draft.mistakes.length ? "unchecked-file" : "file", draft.text);
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    element("a", { href, download: `${draft.pack.name.trim() || draft.game}.toml` }).click();
    URL.revokeObjectURL(href);
  } catch (refusal) {
    showProblem(problemLine, refusal);
  }
}

part("name").oninput = () => draft.change((pack) => (pack.name = part("name").value), "name");
part("undo").onclick = () => draft.undo();
part("redo").onclick = () => draft.redo();
part("discard").onclick = () => draft.unsaved && confirm(part("discard").dataset.question) && draft.discard();
part("download").onclick = download;
part("save").onclick = save;
part("play").onclick = async () => {
  if (await save()) location.assign(`/games/${draft.game}/new?${new URLSearchParams({ pack: draft.id, ...draft.options })}`);
};

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["s", "y", "z"].includes(key)) return;
  if (key !== "s" && event.target.type === "search") return;
  event.preventDefault();
  if (key === "s") save();
  else if (key === "y" || event.shiftKey) draft.redo();
  else draft.undo();
});
addEventListener("beforeunload", (event) => draft.unsaved && !draft.kept && !draft.store.sent && event.preventDefault());

// The switch of language stays with this pack and this component.
document.querySelector(".site-nav a[hreflang]").addEventListener("click", ({ currentTarget: link }) => {
  const address = new URL(location);
  address.searchParams.set("lang", link.hreflang);
  link.href = address;
});

draft.addEventListener("change", showState);
draft.store.addEventListener("state", showState);
draft.addEventListener("check", showMistakes);
showState();
showMistakes();
// Saving asks again, so a failure here loses nothing.
if (await wouldLoseComments().catch(() => false)) part("comments").textContent ||= part("comments").dataset.warning;
