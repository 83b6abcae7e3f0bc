// What the editor's modules share: the model, the page's texts, and the making of elements.

import { Model } from "./model.js";

const root = document.getElementById("components");

export const model = new Model(JSON.parse(root.dataset.model));
export const language = document.documentElement.lang;
export const byId = (id) => document.getElementById(id);

export function say(name, values = {}) {
  return byId("texts").dataset[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

/** Strings among the children become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (value !== false && value !== null && value !== undefined) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

/** Only for markup that the server has made, in which all that a user wrote is escaped. */
export function drawn(kind, markup) {
  return Object.assign(element("div", { class: kind }), { innerHTML: markup });
}

export const icon = (name) => byId("icons").content.querySelector(`[data-icon="${name}"] svg`).cloneNode(true);
export const badge = (origin) => element("span", { class: `origin origin-${origin}` }, say(origin));
