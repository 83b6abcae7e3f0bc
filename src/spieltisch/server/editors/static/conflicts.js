// Shows both sides when the stored pack, or a draft on another device, has changed too.

import { ask, showProblem } from "/static/api.js";
import { combined, same, showDifferences } from "/workshop/static/differences.js";
import { draft, problemLine } from "./draft.js";
import { fetchDraft } from "./store.js";

const part = (name) => document.getElementById(`draft-${name}`);

/** The draft as it enters a combination with `theirs`. */
const ourSide = (start, theirs) => (start ? draft.withRoomFor(start, draft.pack, theirs) : draft.pack);

/** Resolves to the value of the button that closes the dialog. Combining needs the `start` of both sides. */
async function compare(dialog, theirs, start) {
  await showDifferences(dialog.querySelector(".differences"), draft.game, ourSide(start, theirs), theirs);
  dialog.querySelector("[value=combine]").hidden = !start;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** The pack from which the draft started, if the server still has it. */
async function startOfDraft() {
  if (!draft.id) return { ...draft.builtin, name: draft.savedName };
  const versions = await ask(`/api/packs/${draft.id}/versions`).catch(() => []);
  const start = versions.find(({ version }) => version === draft.version);
  return start && draft.stored(start);
}

/** `newer` is the stored pack. Resolves to "combine", "mine" or "copy", or to "" if nothing is to be saved. */
export async function settleConflict(newer) {
  const [theirs, start] = [await draft.stored(newer), await startOfDraft()];
  draft.replacedBy(theirs, newer.version);
  const choice = same(draft.pack, theirs) ? "mine" : await compare(part("conflict"), theirs, start);
  if (choice === "combine") draft.goOnWith({ pack: combined(start, ourSide(start, theirs), theirs), version: newer.version });
  if (choice === "mine") draft.goOnWith({ pack: draft.pack, version: newer.version });
  return choice;
}

async function compareDrafts() {
  const other = await fetchDraft(draft.store.others[0]);
  const start = other.version === draft.version && (await startOfDraft());
  const choice = await compare(part("drafts"), other.content, start);
  if (choice === "other") await draft.store.switchTo(other);
  if (choice === "combine") {
    // What both sides changed differently is still only in the other draft.
    const own = ourSide(start, other.content);
    const [ours, theirs] = [combined(start, own, other.content), combined(start, other.content, own)];
    draft.goOnWith({ pack: ours, version: draft.version });
    if (same(ours, theirs)) await draft.store.drop(other);
  }
}

function showStore() {
  part("other").hidden = draft.store.others.length === 0;
  if (part("refused").textContent !== draft.store.refusal) part("refused").textContent = draft.store.refusal;
}

part("other").querySelector("button").onclick = () => compareDrafts().catch((refusal) => showProblem(problemLine, refusal));
draft.store.addEventListener("state", showStore);
showStore();
