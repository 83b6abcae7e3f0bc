// Going through the box: pile by pile, a line for each component.

import { showProblem } from "/static/api.js";
import { recall, remember } from "/static/memory.js";
import { rememberPile } from "/workshop/static/last-pile.js";
import { draft, problemLine } from "./draft.js";
import { Line, lineOf, listWords } from "./line.js";
import { addressOf, components, valueAt } from "./model.js";
import { byId, drawn, element, model, say } from "./page.js";
import { dropStandIns, enter, givenIn, otherStandIns, pileOf, stateOf } from "./piles.js";
import { STAND_IN, faces, holderOf, linkTo, nameOf, things } from "./things.js";

const UNFINISHED = `entering.${draft.game}`;

const asked = () => new URLSearchParams(location.search).get("entering");
export const isEntering = () => asked() !== null;
const notePile = () => rememberPile(draft.game, draft.id, asked());
const firstOpen = () => model.piles.find((each) => stateOf(each).standIns.length > 0);

let pile = model.piles.find(({ name }) => name === asked()) ?? firstOpen() ?? model.piles[0];
let exampleOf = null;

function setAddress(value, method = "replaceState") {
  const address = new URL(location);
  if (value === null) address.searchParams.delete("entering");
  else address.searchParams.set("entering", value);
  history[method](null, "", address);
  notePile();
}

function showFace(face) {
  byId("entering").classList.toggle("blank", !face);
  byId("entry-large").replaceChildren(drawn("large", face?.large ?? ""));
  byId("entry-small").replaceChildren(drawn("face", face?.small ?? ""));
  byId("entry-sentence").textContent = face?.text ?? "";
}

function entered({ value }) {
  const before = stateOf(pile).standIns.length;
  const place = enter(pile, value);
  if (!place) {
    byId("entry-status").textContent = say("pileFull");
    return false;
  }
  const name = nameOf(things().find(({ address }) => address === addressOf(place)));
  const { standIns, real, expected } = stateOf(pile);
  const finished = before > 0 && standIns.length === 0;
  remember(UNFINISHED, line.input.value || null);
  if (!line.input.value) showFace(null);
  // The pile stays open, since a box may hold more than was expected.
  const status = say(finished ? "pileDone" : "entered", { name, count: real.length, expected });
  const home = pileOf(pile, value) ?? pile;
  byId("entry-status").textContent = home === pile ? status : say("enteredElsewhere", { name, pile: home.title });
}

const line = new Line("entry", {
  context: () => ({ place: stateOf(pile).sample.place, given: givenIn(pile), drawn: true }),
  onread({ face }) {
    if (!line.input.value.trim()) showFace(null);
    else if (face) showFace(face);
  },
  onenter: entered,
});
const refreshWords = listWords(byId("entry-help"), () => pile.section);

function choose(chosen) {
  pile = chosen;
  setAddress(pile.name);
  byId("entry-status").textContent = "";
  showEntering();
  line.input.focus();
  if (line.input.value) line.refresh();
}

async function showExample() {
  if (exampleOf === pile) return;
  const shown = (exampleOf = pile);
  const { place } = stateOf(pile).example;
  const text = await lineOf(place, valueAt(draft.builtin, place)).catch(() => (exampleOf = null));
  if (shown === pile) byId("entry-example").textContent = text;
}

function showPiles() {
  const focused = document.activeElement.id;
  const states = model.piles.map((each) => ({ each, ...stateOf(each) }));
  const count = ({ real, all }) => `${real.length}/${all.length}`;
  const button = (state) => element("button", { type: "button", id: `pile-${state.each.name}`, "aria-pressed": String(state.each === pile), onclick: () => choose(state.each) }, state.each.title, " ", element("small", {}, count(state)));
  byId("piles").replaceChildren(...states.map(button));
  byId("pile").replaceChildren(...states.map((state) => element("option", { selected: state.each === pile }, `${state.each.title} (${count(state)})`)));
  if (focused.startsWith("pile-")) byId(focused)?.focus();
}

/** Things that have only their kind for a name, such as the spaces of a board, get their number. */
function linkText(thing) {
  const name = nameOf(thing);
  const siblings = name === thing.section.one ? things().filter(({ section }) => section === thing.section) : [];
  return siblings.length > 1 ? `${name} ${siblings.findIndex(({ address }) => address === thing.address) + 1}` : name;
}

const links = (list) => list.map((thing) => element("li", {}, element("a", { href: linkTo(thing.place) }, linkText(thing))));

export function showEntering() {
  const { all, standIns, real, expected } = stateOf(pile);
  const every = components(draft.pack);
  const left = every.filter(({ source }) => source === STAND_IN).length;
  byId("box-left").textContent = say("standIns", { left, all: every.length });
  Object.assign(byId("box-progress"), { max: every.length, value: every.length - left });
  byId("entering-title").textContent = pile.title;
  byId("pile-count").textContent = say("pileCount", { count: real.length, expected, left: standIns.length });
  Object.assign(byId("pile-progress"), { max: all.length || 1, value: real.length });
  byId("pile-next-place").textContent = pile.in_order && standIns[0] ? say("nextPlace", { name: placeName(standIns[0]) }) : "";
  const next = [...model.piles.slice(model.piles.indexOf(pile) + 1), ...model.piles].find((each) => each !== pile && stateOf(each).standIns.length);
  Object.assign(byId("next-pile"), { hidden: !next, onclick: () => choose(next) });
  byId("next-pile").classList.toggle("primary", standIns.length === 0);
  byId("drop-stand-ins").hidden = pile.in_order || !standIns.length || !real.length;
  for (const [id, list] of [["pile-real", real], ["other-stand-ins", otherStandIns()]]) {
    byId(id).hidden = list.length === 0;
    byId(id).querySelector("ul").replaceChildren(...links(list));
  }
  showPiles();
  showExample();
  refreshWords();
}

/** Where on its board a component lies, as in "Kraken Khan › Scroll 3". */
function placeName(thing) {
  const [holder] = things().filter(({ place }) => addressOf(place) === addressOf(thing.place.slice(0, 2)));
  const siblings = things().filter(({ section, place }) => section === thing.section && place[1] === thing.place[1]);
  const number = siblings.findIndex(({ address }) => address === thing.address) + 1;
  return holder ? `${nameOf(holder)} › ${thing.section.one} ${number}` : (faces.get(thing.address)?.name ?? thing.section.one);
}

function outcomeOfDrop({ use, mistake, older, notes }) {
  if (use) return say("standInUsed", { user: nameOf(use.user), name: nameOf(use.target) });
  if (!mistake) return [say("standInsDropped"), ...notes].join(" ");
  const place = holderOf(mistake.path) ? `${draft.placeName(mistake.path)}: ` : "";
  return say(older ? "mendFirst" : "standInsNeeded", { cause: place + draft.wording(mistake).text });
}

/** `show` draws the page anew after the address has changed. */
export function startEntering(show) {
  const go = (value, focus) => () => {
    setAddress(value, "pushState");
    show();
    byId(focus).focus();
  };
  byId("start-entering").onclick = go("", "entry");
  byId("stop-entering").onclick = go(null, "search");
  notePile();
  line.set(recall(UNFINISHED) ?? "");
  if (!isEntering() || location.hash) return;
  line.input.focus();
  if (line.input.value) line.refresh();
}

addEventListener("popstate", notePile);
draft.addEventListener("saved", notePile);
line.input.addEventListener("input", () => remember(UNFINISHED, line.input.value || null));
byId("pile").onchange = ({ target }) => choose(model.piles[target.selectedIndex]);
byId("entry-form").onsubmit = (event) => {
  event.preventDefault();
  line.input.focus();
  line.enter(true);
};
byId("drop-stand-ins").onclick = async ({ currentTarget: button }) => {
  line.input.focus();
  button.disabled = true;
  try {
    byId("entry-status").textContent = outcomeOfDrop(await dropStandIns(pile));
  } catch (refusal) {
    showProblem(problemLine, refusal);
  }
  button.disabled = false;
};
