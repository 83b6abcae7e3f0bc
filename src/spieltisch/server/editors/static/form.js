// The form for one thing, made from the model alone.

import { draft } from "./draft.js";
import { addressOf, put, valueAt } from "./model.js";
import { drawn, element, icon, model, say } from "./page.js";
import { effectPicker, grouped, thingPicker } from "./pickers.js";
import { edit, nameOf, rename, things } from "./things.js";

export const idOf = (path, part = "field") => `${part}-${path.join(".")}`;

export class Form {
  /** `rebuild(id)` draws the form anew, and puts the focus on that element. */
  constructor(thing, rebuild) {
    Object.assign(this, { thing, rebuild });
  }

  build() {
    return this.#fields(model.shapes[model.nodeAt(this.thing.place).shape].fields, this.thing.place);
  }

  #fields(fields, path) {
    const value = valueAt(draft.pack, path);
    return fields
      .filter((field) => !model.holdsThings([...path, field.key]))
      .filter((field) => !field.needs || field.needs in value || field.key in value)
      .map((field) => this.#field(field, [...path, field.key]));
  }

  #field(field, path) {
    const value = valueAt(draft.pack, path);
    switch (field.node.type) {
      case "yes":
        return null;
      case "flag":
        return this.#flag(field, path, value);
      case "list":
        return this.#list(field, path, value ?? []);
      case "pictures":
        return this.#pictures(field, path, value);
      case "shape":
        return this.#shape(field, path, value);
      case "number":
      case "text":
        return this.#labelled(field, path, this.#input(field, path, value));
      default:
        return this.#labelled(field, path, this.#select(field, path, value));
    }
  }

  /** What has a `data-path` can show a mistake. */
  #box(tag, kind, path, ...children) {
    return element(tag, { class: kind, "data-path": addressOf(path) }, ...children);
  }

  #hint(field, path) {
    return field.hint && element("p", { class: "hint", id: idOf(path, "hint") }, field.hint);
  }

  #labelled(field, path, control) {
    const label = element("label", { for: control.id, class: field.quiet && "visually-hidden" }, field.label);
    const kind = `field field-${field.node.type}${field.hint ? " field-hinted" : ""}`;
    return this.#box("div", kind, path, label, control, this.#hint(field, path));
  }

  #set(path, value, focus) {
    edit(this.thing, (pack) => put(pack, path, value));
    this.rebuild(focus);
  }

  #input({ node, required, default: usual }, path, value) {
    const numeric = node.type === "number";
    const limits = numeric ? { type: "number", min: node.min, max: node.max, inputmode: node.min >= 0 && "numeric" } : { maxlength: node.max };
    const oninput = ({ target }) => {
      const empty = target.value === "";
      const typed = numeric && !empty ? Number(target.value) : target.value;
      const value = empty && !required ? undefined : typed;
      if (path.at(-2) !== "name") return edit(this.thing, (pack) => put(pack, path, value), idOf(path));
      const [place, language] = [path.slice(0, -1), path.at(-1)];
      edit(this.thing, () => rename(this.thing, language, value), idOf(path));
      for (const other of ["en", "de"].filter((each) => each !== language)) {
        document.getElementById(idOf([...place, other])).value = valueAt(draft.pack, [...place, other]) ?? "";
      }
    };
    return element("input", { id: idOf(path), value, placeholder: usual, required, autocomplete: "off", oninput, ...limits });
  }

  #select({ node, required, default: usual = null }, path, value) {
    const named = (thing) => ({ value: thing.place.at(-1), label: nameOf(thing) });
    const choices = [...(node.choices ?? things().filter((thing) => node.sections.includes(thing.section.name)).map(named))];
    if (!node.choices) choices.sort((one, other) => one.label.localeCompare(other.label));
    if (!required && usual === null) choices.unshift({ value: undefined, label: say("unset") });
    const chosen = value ?? usual ?? undefined;
    if (!choices.some((choice) => choice.value === chosen)) choices.unshift({ value: chosen, label: (node.choices && chosen) || say("choose") });
    return this.#menu(idOf(path), choices, chosen, (word) => this.#set(path, word, idOf(path)));
  }

  #menu(id, choices, chosen, choose) {
    const option = ({ value, label }) => element("option", { selected: value === chosen }, label);
    const groups = grouped(choices);
    const options = groups.flatMap(([label, its]) => (label ? element("optgroup", { label }, its.map(option)) : its.map(option)));
    return element("select", { id, onchange: ({ target }) => choose(groups.flatMap(([, its]) => its)[target.selectedIndex].value) }, options);
  }

  #flag(field, path, value) {
    const onchange = ({ target }) => this.#set(path, target.checked || (field.required || field.default ? false : undefined), target.id);
    const box = element("input", { type: "checkbox", id: idOf(path), checked: value ?? field.default, onchange });
    const label = element("label", { class: "ui-check" }, box, element("span", {}, field.label));
    return this.#box("div", "field field-flag", path, label, this.#hint(field, path));
  }

  #pictures(field, path, value) {
    const pictures = Object.entries(field.node.pictures).map(([word, markup], at) => {
      const onchange = () => edit(this.thing, (pack) => put(pack, path, word), idOf(path));
      const label = say("numbered", { label: field.label, number: at + 1 });
      const radio = element("input", { type: "radio", name: idOf(path), checked: word === value, "aria-label": label, onchange });
      return element("label", {}, radio, drawn("thumbnail", markup));
    });
    const all = element("div", { role: "radiogroup", "aria-label": field.label }, pictures);
    return this.#box("details", "pictures", path, element("summary", {}, field.label), all);
  }

  #shape(field, path, value) {
    const shape = model.shapes[field.node.shape];
    if (shape.effects) return this.#effect(field, shape, path, value);
    const fields = element("div", { class: "fields" }, this.#fields(shape.fields, path));
    const legend = element("legend", { class: field.quiet && "visually-hidden" }, field.label);
    return this.#box("fieldset", "group", path, legend, this.#hint(field, path), fields);
  }

  #effect({ label, only, node }, shape, path, value) {
    const effect = model.effectOf(shape, value);
    const offered = shape.effects.filter((each) => each === effect || !only || only.includes(each.value));
    const choose = (name) => this.#set(path, model.effect(shape, name, value), idOf(path));
    const menu = this.#menu(idOf(path), offered, effect.value, choose);
    const picker = element("div", { class: "field field-effect" }, element("label", { for: menu.id }, label), menu);
    return this.#box("div", "fields", path, picker, this.#fields(model.fieldsOf(shape, effect), path), offered.length > 2 && effectPicker(node.shape, offered, choose));
  }

  #list(field, path, items) {
    const { node, required, only } = field;
    const keep = (list, focus) => this.#set(path, list.length || required ? list : undefined, focus);
    if (node.item.type === "reference") {
      const offered = things().filter((thing) => node.item.sections.includes(thing.section.name));
      return this.#box("fieldset", "group", path, element("legend", {}, field.label), ...thingPicker((key) => idOf([...path, key]), offered, items, node.max ?? Infinity, keep));
    }
    const plain = !["shape", "list"].includes(node.item.type);
    const fixed = node.min === node.max && required;
    const label = node.label || field.label;

    const row = (_, at) => {
      const name = say("numbered", { label, number: at + 1 });
      const inner = { node: node.item, label: name, required: true, only, quiet: plain && !fixed && node.item.type !== "text" };
      const tool = (kind, able, act) =>
        element(
          "button",
          { type: "button", class: "tool", id: idOf([...path, at], kind), title: say(kind, { name }), "aria-label": say(kind, { name }), "aria-disabled": String(!able), onclick: () => able && act() },
          icon(kind),
        );
      const shift = (kind, to) => tool(kind, to in items, () => keep(items.toSpliced(at, 1).toSpliced(to, 0, items[at]), idOf([...path, to], kind)));
      // A list that may be left out goes as a whole once it is at its shortest.
      const shorter = () => keep(items.length > node.min ? items.toSpliced(at, 1) : [], idOf(path, "add"));
      const tools = [items.length > 1 && [shift("up", at - 1), shift("down", at + 1)], (items.length > node.min || !required) && tool("drop", true, shorter)];
      const shown = fixed ? [] : tools.flat().filter(Boolean);
      return element("li", {}, this.#field(inner, [...path, at]), shown.length > 0 && element("div", { class: "tools" }, shown));
    };

    const longer = () => {
      const added = Array.from({ length: Math.max(1, node.min - items.length) }, () => model.blank(node.item, only));
      keep([...items, ...added], idOf([...path, items.length]));
    };
    const add = element(
      "button",
      { type: "button", class: "add", id: idOf(path, "add"), "aria-label": say("addTo", { label, list: field.label }), onclick: longer },
      icon("add"),
      node.label || say("add"),
    );
    const rows = items.length > 0 && element("ol", { class: `rows ${plain ? "plain" : "nested"}${fixed ? " fixed" : ""}` }, items.map(row));
    const legend = element("legend", {}, field.label);
    return this.#box("fieldset", "group", path, legend, this.#hint(field, path), rows, items.length < (node.max ?? Infinity) && add);
  }
}
