// All things of the pack, to search and to choose from.

import { draft } from "./draft.js";
import { components, originOf } from "./model.js";
import { badge, byId, drawn, element, icon, model, say } from "./page.js";
import { STAND_IN, addBlank, faces, facts, holderOf, linkTo, nameOf, removedThings, restore, room, things, valueOf } from "./things.js";

/** Letter case and accents do not matter in a search. */
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}|\u00ad/gu, "").replaceAll("ß", "ss").replaceAll("’", "'");
const origin = (thing) => (thing.removed ? "removed" : originOf(draft.pack, thing.place));

function searchable(thing) {
  const [face, names] = [faces.get(thing.address), Object.values(valueOf(thing).name ?? {})];
  const text = face?.small ? face.text : facts(thing).flat().join(" ");
  return folded([nameOf(thing), ...names, text, thing.section.title, thing.section.one, say(origin(thing))].join(" "));
}

/** The things that the search and the filters let through. */
export function found(kind = byId("kind").value) {
  const wanted = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const from = byId("origin").value;
  const mentions = (text) => wanted.every((word) => text.includes(word));
  return [...things(), ...removedThings()].filter(
    (thing) => (!kind || thing.section.name === kind) && (!from || origin(thing) === from) && (!wanted.length || mentions(searchable(thing))),
  );
}

export function factList(thing) {
  return element("dl", { class: "facts" }, facts(thing).map(([label, text]) => element("div", {}, element("dt", {}, label), element("dd", {}, text))));
}

export function tile(thing, faulty = false) {
  const face = faces.get(thing.address);
  const picture = face?.small ? drawn("face", face.small) : element("div", { class: "face face-plain" }, face && factList(thing));
  picture.ariaHidden = "true";
  const caption = [element("span", { class: "tile-name" }, nameOf(thing)), badge(faulty ? "faulty" : origin(thing))];
  if (!thing.removed) return element("li", {}, element("a", { class: "tile", href: linkTo(thing.place), title: face?.text }, picture, caption));
  const onclick = () => {
    restore(thing);
    location.hash = linkTo(thing.place);
  };
  return element("li", {}, element("button", { type: "button", class: "tile", onclick }, element("div", { class: "face face-removed" }, say("bringBack")), caption));
}

function shelf(section, its, faulty) {
  const [pattern] = section.places;
  const grows = pattern.indexOf("*") === pattern.length - 1 && room(pattern.slice(0, -1)).more;
  const onclick = () => (location.hash = linkTo(addBlank(section)));
  const add = element("button", { type: "button", class: "add", "aria-label": say("addOne", { kind: section.one }), onclick }, icon("add"), say("add"));
  const heading = element("h3", {}, section.title, " ", element("small", {}, its.length));
  const tiles = element("ul", { class: "tiles" }, its.map((thing) => tile(thing, faulty.has(thing.address))));
  return element("section", { class: "shelf" }, element("header", {}, heading, grows && add), tiles);
}

function showKinds(all) {
  const choose = (name) => () => {
    byId("kind").value = name;
    showGallery();
    byId(`kind-${name}`).focus();
  };
  const button = (name, title, count) =>
    element("button", { type: "button", id: `kind-${name}`, "aria-pressed": String(byId("kind").value === name), onclick: choose(name) }, title, " ", element("small", {}, count));
  const counted = model.sections.map((section) => button(section.name, section.title, all.filter((thing) => thing.section === section).length));
  byId("kinds").replaceChildren(button("", byId("kind").options[0].text, all.length), ...counted);
}

export function showGallery() {
  const focused = document.activeElement;
  const [all, kind] = [found(""), byId("kind").value];
  const shown = all.filter((thing) => !kind || thing.section.name === kind);
  const faulty = new Set(draft.mistakes.map(({ path }) => holderOf(path)?.address));
  const searching = byId("search").value || byId("origin").value;
  const shelves = model.sections
    .map((section) => [section, shown.filter((thing) => thing.section === section)])
    .filter(([section, its]) => its.length || (!searching && [section.name, ""].includes(kind)));
  showKinds(all);
  byId("shelves").replaceChildren(...shelves.map(([section, its]) => shelf(section, its, faulty)));
  byId("found").textContent = shown.length ? say("found", { count: shown.length }) : say("nothing");
  if (!focused.isConnected) (byId(focused.id) ?? tileAt(focused.hash))?.focus({ preventScroll: true });

  const every = components(draft.pack);
  const left = every.filter((component) => component.source === STAND_IN).length;
  byId("stand-ins").textContent = say("standIns", { left, all: every.length });
  Object.assign(byId("progress"), { max: every.length, value: every.length - left });
}

export const tileAt = (link) => byId("shelves").querySelector(`a[href="${CSS.escape(link)}"]`);

byId("kind").append(...model.sections.map((section) => element("option", { value: section.name }, section.title)));
byId("filters").oninput = showGallery;
byId("filters").onsubmit = (event) => event.preventDefault();
