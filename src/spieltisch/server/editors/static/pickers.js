// The form's choices by picture: an effect from its groups, and a list of components from the gallery.

import { drawn, element, model, say } from "./page.js";
import { faces, nameOf } from "./things.js";

/** Pairs of a heading and its effects. */
export function grouped(effects) {
  const headings = [...new Set(effects.map(({ group }) => group))];
  return headings.map((heading) => [heading, effects.filter(({ group }) => group === heading)]);
}

/** Its buttons are made when it is opened, since a form may hold dozens of effects. */
export function effectPicker(shapeName, effects, choose) {
  const pictures = model.effectPictures[shapeName] ?? {};
  const button = ({ value, label }) => {
    const picture = drawn("effect-picture", pictures[value] ?? "");
    picture.ariaHidden = "true";
    return element("button", { type: "button", onclick: () => choose(value) }, picture, label);
  };
  const ontoggle = ({ target }) => {
    if (target.children.length > 1) return;
    target.append(...grouped(effects).map(([heading, its]) => element("div", { role: "group", "aria-label": heading }, element("p", {}, heading), its.map(button))));
  };
  return element("details", { class: "effect-picker", ontoggle }, element("summary", {}, say("byPicture")));
}

/** A face with a checkbox for each of the things. `keep(keys, id)` gets the new list. */
export function thingPicker(idOf, things, keys, most, keep) {
  const tile = (thing) => {
    const key = thing.place.at(-1);
    const [id, checked, face] = [idOf(key), keys.includes(key), faces.get(thing.address)];
    const onchange = () => keep(checked ? keys.filter((each) => each !== key) : [...keys, key], id);
    const box = element("input", { type: "checkbox", id, checked, disabled: !checked && keys.length >= most, onchange });
    const picture = drawn("face", face?.small ?? "");
    picture.ariaHidden = "true";
    return element("li", {}, element("label", { class: "tile", title: face?.text }, picture, element("span", { class: "tile-name" }, box, nameOf(thing))));
  };
  const known = new Set(things.map(({ place }) => place.at(-1)));
  const drop = (key) => element("button", { type: "button", class: "add", onclick: () => keep(keys.filter((each) => each !== key), "title") }, say("drop", { name: key }));
  const count = element("p", { class: "hint" }, say("chosen", { count: keys.length }), " ", keys.filter((key) => !known.has(key)).map(drop));
  return [count, element("ul", { class: "tiles thing-picker" }, things.map(tile))];
}
