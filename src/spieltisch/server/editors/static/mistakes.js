// The server's mistakes, put into the form's words and shown at their fields.

import { said } from "/workshop/static/packs.js";
import { draft } from "./draft.js";
import { idOf } from "./form.js";
import { addressOf, flaw, valueAt } from "./model.js";
import { element, language, model, say } from "./page.js";
import { holderOf, nameOf, removedThings, things } from "./things.js";

/** The server speaks of the pack's file, so the commonest mistakes get a sentence of the page's own. */
export function wording(mistake) {
  const { path } = mistake;
  const [steps, value] = [model.steps(path), valueAt(draft.pack, path)];
  const node = steps.length === path.length && value !== undefined ? steps.at(-1)?.node : null;
  const name = node && flaw(node, value);
  if (name && node.type !== "number") return { text: say(name), language };
  if (name && node.min !== null && node.max !== null) return { text: say("range", node), language };
  const removed = node && removedName(node.item ?? node, value, mistake.text);
  if (removed) return { text: say("gone", { name: removed }), language };
  const { text, language: its } = said(mistake);
  return { text: text.charAt(0).toUpperCase() + text.slice(1), language: its };
}

/** The name of what a mistake quotes, if the value refers to it and it is no longer in the pack. */
function removedName({ sections }, value, text) {
  if (!sections) return null;
  const find = (key, among) => among.find(({ section, place }) => sections.includes(section.name) && place.at(-1) === key);
  const key = [value].flat().find((each) => text.includes(`'${each}'`) && !find(each, things()));
  const builtin = find(key, removedThings());
  return builtin ? nameOf(builtin) : key;
}

export function placeName(path) {
  const thing = holderOf(path);
  const steps = model.steps(path).slice(thing?.place.length ?? 0);
  const labels = steps.map(({ key, field, holder }) => field?.label ?? `${holder.label ?? ""} ${typeof key === "number" ? key + 1 : key}`.trim());
  return [...(thing ? [nameOf(thing)] : []), ...labels].join(" › ") || path.join(" › ");
}

export const mistakesIn = (thing) => draft.mistakes.filter(({ path }) => holderOf(path)?.address === thing.address);

/** The innermost part of the form that a path leads to. */
export function boxAt(form, path) {
  if (path.length === 0) return form;
  return form.querySelector(`[data-path="${CSS.escape(addressOf(path))}"]`) ?? boxAt(form, path.slice(0, -1));
}

export function showMistakes(form, thing) {
  for (const old of form.querySelectorAll(".mistake")) old.remove();
  for (const mistake of mistakesIn(thing)) {
    const [box, { text, language: lang }] = [boxAt(form, mistake.path), wording(mistake)];
    const line = element("p", { class: "mistake", lang }, text);
    if (box === form) box.prepend(line);
    else box.append(line);
  }
  for (const field of form.querySelectorAll(".field")) {
    const [control, mistake] = [field.querySelector("input, select"), field.querySelector(".mistake")];
    if (mistake) mistake.id = idOf([control.id], "mistake");
    control.ariaInvalid = mistake ? "true" : null;
    control.setAttribute("aria-describedby", [...field.querySelectorAll(".hint, .mistake[id]")].map(({ id }) => id).join(" "));
  }
}
