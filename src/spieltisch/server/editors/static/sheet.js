// One thing: its form, its face as it will be drawn, and what can be done to it.

import { draft } from "./draft.js";
import { Form } from "./form.js";
import { factList, tile } from "./gallery.js";
import { boxAt, mistakesIn, showMistakes } from "./mistakes.js";
import { OWNER, originOf, sourcePlace, valueAt } from "./model.js";
import { badge, byId, drawn, say } from "./page.js";
import { showLine } from "./sheet-line.js";
import { addCopy, differs, edit, faces, linkTo, move, nameOf, parentOf, partsOf, remove, restore, room } from "./things.js";

let thing = null;
let pendingFocus = null;

const CONTROLS = "input, select, button";

/** `round` holds the things through which Previous and Next lead. */
export function showSheet(chosen, round) {
  thing = chosen;
  const at = round.findIndex(({ address }) => address === thing.address);
  for (const [id, other] of [["previous", at > 0 && round[at - 1]], ["next", at >= 0 && round[at + 1]]]) {
    byId(id).hidden = !other;
    if (other) byId(id).href = linkTo(other.place);
  }
  buildForm(pendingFocus ?? document.activeElement.id);
  pendingFocus = null;
  showFace(true);
}

export const rebuildForm = () => buildForm(byId("form").contains(document.activeElement) ? document.activeElement.id : "");

function buildForm(focus) {
  byId("form").replaceChildren(...new Form(thing, buildForm).build().filter(Boolean));
  showState();
  const target = byId(focus) ?? byId("form").querySelector(`[id^="${CSS.escape(focus)}."]`);
  if (!focus || !target) return;
  target.focus();
  if (target.type === "text") target.selectionStart = target.value.length;
}

/** All that follows from the values, and leaves the fields alone. */
export function showState() {
  const [origin, parent, last] = [originOf(draft.pack, thing.place), parentOf(thing), thing.place.at(-1)];
  const { fewer, more } = room(thing.place.slice(0, -1));
  const own = sourcePlace(draft.pack, thing.place).length === thing.place.length;
  const movable = typeof last === "number" && (fewer || more);
  byId("title").textContent = nameOf(thing);
  byId("sheet-origin").replaceChildren(thing.section.one, " ", badge(origin));
  byId("parent").hidden = !parent;
  if (parent) Object.assign(byId("parent"), { href: linkTo(parent.place), textContent: say(own ? "partOf" : "sharesOrigin", { name: nameOf(parent) }) });
  const offered = {
    confirm: own && origin !== OWNER,
    restore: differs(thing),
    copy: more,
    remove: fewer,
    earlier: movable && last > 0,
    later: movable && last < valueAt(draft.pack, thing.place.slice(0, -1)).length - 1,
  };
  for (const [id, able] of Object.entries(offered)) byId(id).hidden = !able;
  showMistakes(byId("form"), thing);
  showLine(thing, rebuildForm);
}

/** Without a `fresh` face, the last one that could be drawn stays, faded. */
export function showFace(fresh) {
  const face = faces.get(thing.address);
  const plain = face && !face.small;
  byId("large").replaceChildren(plain ? factList(thing) : drawn("large", face?.large ?? ""));
  byId("small").replaceChildren(drawn("face", face?.small ?? ""));
  byId("sentence").textContent = face?.text ?? "";
  byId("sheet").classList.toggle("stale", !fresh);
  byId("sheet").classList.toggle("faceless", !face?.small);
  byId("undrawable").hidden = fresh;
  byId("title").textContent = nameOf(thing);
}

export function showParts() {
  const parts = partsOf(thing);
  const focused = document.activeElement;
  byId("parts").hidden = parts.length === 0;
  byId("parts").querySelector("ul").replaceChildren(...parts.map((part) => tile(part, mistakesIn(part).length > 0)));
  if (!focused.isConnected) byId("parts").querySelector(`a[href="${CSS.escape(focused.hash)}"]`)?.focus();
}

export function focusOn(path) {
  const box = boxAt(byId("form"), path);
  (box.querySelector(CONTROLS) ?? byId("title")).focus();
  (box.querySelector(".mistake") ?? box).scrollIntoView({ block: "center" });
}

function announce(name) {
  byId("done").textContent = say(name, { name: nameOf(thing) });
}

function shift(by, focus) {
  const place = move(thing, by);
  pendingFocus = focus;
  location.replace(linkTo(place));
}

byId("form").onsubmit = (event) => event.preventDefault();
byId("confirm").onclick = () => {
  edit(thing, () => {});
  (byId("next").hidden ? byId("title") : byId("next")).focus();
};
byId("restore").onclick = () => {
  restore(thing);
  buildForm("title");
};
byId("copy").onclick = () => {
  announce("copied");
  location.hash = linkTo(addCopy(thing));
};
byId("remove").onclick = () => {
  const parent = typeof thing.place.at(-1) === "number" && parentOf(thing);
  announce("wasRemoved");
  remove(thing);
  location.replace(parent ? linkTo(parent.place) : "#");
};
byId("earlier").onclick = () => shift(-1, "earlier");
byId("later").onclick = () => shift(1, "later");
