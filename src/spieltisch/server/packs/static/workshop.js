// The workshop's page: upload, replace and delete packs.

import { ask, showProblem } from "/static/api.js";
import { takeDrops } from "/static/drop.js";
import { ME } from "/static/person/me.js";
import { deletePack, ownsPack, said, savePack } from "./packs.js";
import { personalise } from "./personalising.js";

const byId = (id) => document.getElementById(id);
const [drop, chooser, successor, status, problem, mistakes, shelves] = [
  "drop",
  "file",
  "successor",
  "checking",
  "problem",
  "mistakes",
  "shelves",
].map(byId);
const language = document.documentElement.lang;

// A function, since `replace` would read a `$` in a name as a pattern.
const naming = (sentence, name) => sentence.replace("{}", () => name);

let busy = false;
let replaced = null;

function clear() {
  status.textContent = problem.textContent = "";
  mistakes.hidden = true;
}

function complain(sentence) {
  problem.replaceChildren(sentence);
  problem.scrollIntoView({ block: "nearest" });
}

function showRefusal(refusal, fileName) {
  if (!refusal.mistakes?.length) {
    showProblem(problem, refusal);
    return problem.scrollIntoView({ block: "nearest" });
  }
  const title = mistakes.querySelector("h2");
  title.textContent = naming(title.dataset.text, fileName);
  const { unlisted } = refusal;
  const lines = refusal.mistakes.map(said);
  if (unlisted) lines.push({ message: naming(mistakes.dataset.more, unlisted), language });
  const items = lines.map((line) => Object.assign(document.createElement("li"), { textContent: line.message, lang: line.language }));
  mistakes.querySelector("ol").replaceChildren(...items);
  mistakes.hidden = false;
  mistakes.focus();
}

/** A file that was downloaded and filled in has the name of the pack that it came from. */
function offerAsNextVersion(entry, file) {
  const nameOf = (each) => each.querySelector("h3").textContent;
  const isNamesake = (each) => each !== entry && ownsPack(each.dataset.pack) && nameOf(each) === nameOf(entry);
  const namesake = [...entry.parentElement.querySelectorAll("[data-pack]")].find(isNamesake);
  if (!namesake) return;
  const offer = entry.querySelector(".pack-namesake");
  offer.querySelector("button").addEventListener("click", () => upload([file], namesake.dataset, entry.dataset));
  offer.hidden = false;
}

async function deleteUnchanged({ pack, version }) {
  const now = await ask(`/api/packs/${pack}`).catch(() => null);
  if (now?.version === Number(version)) await deletePack(pack);
}

/** Save a new pack, or the next version of the given one. `copy` is a pack made from the same file, which this replaces. */
async function upload(files, { pack: id, version } = {}, copy = null) {
  if (busy || !files.length) return;
  clear();
  const [file] = files;
  if (files.length > 1) return complain(drop.dataset.several);
  if (file.size > Number(drop.dataset.largest)) return complain(drop.dataset.tooLarge);
  busy = true;
  status.textContent = status.dataset.text;
  status.scrollIntoView({ block: "nearest" });
  try {
    // Bytes, since the server knows more encodings than `text()` does.
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) {
      clear();
      return complain(drop.dataset.unreadable);
    }
    const pack = await savePack(bytes, id, file.name, version);
    if (copy) await deleteUnchanged(copy);
    await refresh();
    status.textContent = naming(status.dataset.saved, pack.name);
    const entry = byId(`pack-${pack.id}`);
    if (entry && !id) offerAsNextVersion(entry, new File([bytes], file.name));
    entry?.focus();
  } catch (refusal) {
    clear();
    showRefusal(refusal, file.name);
    if (refusal.status === 409) await refresh();
  } finally {
    busy = false;
  }
}

async function remove(entry) {
  clear();
  try {
    await deletePack(entry.dataset.pack);
  } catch (refusal) {
    return showRefusal(refusal);
  }
  status.textContent = naming(status.dataset.deleted, entry.querySelector("h3").textContent);
  entry.closest("section").querySelector("h2").focus();
  entry.remove();
}

async function refresh() {
  shelves.innerHTML = (await ask(`/workshop/shelves?lang=${language}`)).html;
  personalise();
}

async function discard({ dataset: { draft, revision } }) {
  clear();
  try {
    await ask(`/api/packs/drafts/${draft}?revision=${revision}`, { token: ME, method: "DELETE" }).finally(refresh);
    shelves.querySelector("h2").focus();
  } catch (refusal) {
    showRefusal(refusal);
  }
}

shelves.addEventListener("click", ({ target }) => {
  const entry = target.closest("[data-pack]");
  if (target.matches("[data-delete]") && confirm(target.dataset.delete)) remove(entry);
  if (target.matches("[data-discard]") && confirm(target.dataset.discard)) discard(target.closest("[data-draft]"));
  if (target.matches("[data-replace]")) {
    replaced = entry.dataset;
    successor.click();
  }
});
for (const input of [chooser, successor]) {
  input.addEventListener("change", () => {
    const files = [...input.files];
    // The same file, mended, must count as a change.
    input.value = "";
    upload(files, input === successor ? replaced : {});
  });
}
takeDrops(drop, upload);
personalise();
