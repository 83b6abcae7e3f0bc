// The set-up page: turns the form into a request for a table.

import { HERE, Refusal, openTable, seatsToSend, showProblem } from "./api.js";
import { recall, remember } from "./memory.js";
import { check, mayStart } from "./setup/checking.js";
import { handicapOptions, handicapToStore, restoreHandicap, showHandicap } from "./setup/handicap.js";
import { isReal, restoreRealTable, showRealTable } from "./setup/real-table.js";
import { askedBy, askedByQuery, options, showSettings } from "./setup/settings.js";

const OWN_DEVICE = "own";
const OPEN = "open";
const GONE = 404;

const form = document.getElementById("setup");
const problem = document.getElementById("problem");
const rows = [...form.querySelectorAll(".setup-seat")];
const packs = document.getElementById("pack");
/** The pack whose choices the form shows. Empty for the built-in one. */
const shownPack = () => document.getElementById("settings").dataset.pack;
const isBot = (select) => select.selectedOptions[0].hasAttribute("data-bot");
const STORED = `setup.${form.dataset.game}`;

/** The number of players and the options that were asked for, even if the pack shown cannot offer them. */
let asked = { options: {} };
let alone = true;
let packShown = Promise.resolve();

function update() {
  const count = [...form.querySelectorAll("[name=players]")].find((input) => input.value === asked.players);
  if (count) count.checked = true;
  const players = Number(form.elements.players.value);
  for (const part of form.querySelectorAll("option[data-players]")) {
    part.hidden = part.disabled = !JSON.parse(part.dataset.players).includes(players);
  }
  rows.forEach((row, seat) => {
    const select = row.querySelector("select");
    if (select.selectedOptions[0].hidden) select.value = OWN_DEVICE;
    row.hidden = seat >= players;
    row.querySelector("input").hidden = isBot(select) || select.value === OPEN;
  });
  const people = seats().filter((seat) => !seat.bot);
  // Hints are usual against bots, and among people something to agree on.
  if (alone !== (people.length === 1)) form.elements.hints.checked = alone = !alone;
  const here = people.filter((seat) => seat.screen === HERE).length;
  const open = people.filter((seat) => seat.open).length;
  document.getElementById("note-open").hidden = open === 0;
  const start = document.getElementById("start");
  start.textContent = open ? start.dataset.invite : start.dataset.start;
  document.getElementById("match").hidden = players === 1;
  document.getElementById("note-links").hidden = here + open === people.length;
  document.getElementById("note-shared").hidden = people.every((seat) => [HERE, undefined].includes(seat.screen));
  document.getElementById("note-host").hidden = here > 0;
  document.getElementById("note-friends").hidden = players === 1 || here === 0 || here < people.length;
  for (const note of form.querySelectorAll("[data-level]")) note.hidden = !seats().some((seat) => seat.bot === note.dataset.level);
  showSettings(asked.options, players);
  showHandicap(players);
  showRealTable();
  const { game, pack, options, rules, seats: places } = wish();
  check({ game, pack, options, rules, seats: seatsToSend(places) });
}

function changed() {
  // A refusal was about the form as it stood.
  problem.textContent = "";
  update();
  store();
}

function store() {
  remember(STORED, {
    ...asked,
    seats: rows.map((row) => ({ place: row.querySelector("select").value, name: row.querySelector("input").value })),
    order: form.elements.order.value,
    hints: form.elements.hints.checked,
    alone,
    turnSeconds: form.elements.turn.value,
    listed: form.elements.listed.checked,
    match: form.elements.match.checked,
    real: isReal(),
    handicap: handicapToStore(),
    rules: form.elements.rules?.value,
  });
}

/** Bring back the form as it was last left, in any language and with any pack. */
function restore() {
  const stored = recall(STORED, {});
  asked = { players: stored.players, options: { ...stored.options } };
  rows.forEach((row, seat) => {
    const [select, { place, name } = {}] = [row.querySelector("select"), stored.seats?.[seat]];
    if ([...select.options].some((option) => option.value === place)) select.value = place;
    row.querySelector("input").value = name || (seat ? "" : recall("name", ""));
  });
  form.elements.order.value = stored.order ?? "set";
  form.elements.hints.checked = stored.hints ?? true;
  alone = stored.alone ?? true;
  form.elements.turn.value = stored.turnSeconds ?? "";
  form.elements.listed.checked = stored.listed ?? false;
  form.elements.match.checked = stored.match ?? false;
  restoreHandicap(stored.handicap);
  restoreRealTable(stored.real);
  if (form.elements.rules && stored.rules) form.elements.rules.value = stored.rules;
}

/** The address's options count once. Left in it, they would undo a later choice at each reload. */
function takeOptionsFromAddress() {
  const address = new URL(location);
  const named = askedByQuery(address.searchParams);
  Object.assign(asked.options, named);
  for (const option of Object.keys(named)) address.searchParams.delete(option);
  history.replaceState(null, "", address);
}

function seats() {
  return rows
    .filter((row) => !row.hidden)
    .map((row) => {
      const select = row.querySelector("select");
      if (isBot(select)) return { bot: select.value };
      if (select.value === OPEN) return { open: true };
      const name = row.querySelector("input").value.trim();
      return select.value === OWN_DEVICE ? { name } : { name, screen: select.value };
    });
}

function wish() {
  return {
    game: form.dataset.game,
    pack: shownPack() || undefined,
    options: { ...options(shownPack() !== ""), ...handicapOptions() },
    seats: seats(),
    shuffle: form.elements.order.value === "drawn",
    hints: form.elements.hints.checked,
    turn_seconds: (!isReal() && Number(form.elements.turn.value)) || undefined,
    chance: isReal() ? "entered" : undefined,
    listed: form.elements.listed.checked,
    match: form.elements.match.checked,
    rules: form.elements.rules && Number(form.elements.rules.value),
  };
}

/** Take the parts that depend on the pack from its own page, so that the seats stay as they are. */
async function showPack(id) {
  const address = new URL(location);
  if (id) address.searchParams.set("pack", id);
  else address.searchParams.delete("pack");
  const response = await fetch(address).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (id !== packs.value) return;
  if (!html) {
    packs.value = shownPack();
    if (response?.status === GONE) problem.textContent = form.dataset.gone;
    else showProblem(problem, new Refusal(response?.status));
    return;
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of ["counts", "settings", "stand-ins", "to-rules"]) document.getElementById(part).replaceWith(page.getElementById(part));
  document.querySelector("[hreflang]").replaceWith(page.querySelector("[hreflang]"));
  history.replaceState(null, "", address);
  changed();
}

packs.addEventListener("change", () => (packShown = showPack(packs.value)));
form.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-preset]")) return;
  Object.assign(asked.options, askedBy(target));
  changed();
});
form.addEventListener("input", ({ target }) => {
  if (target === packs) return;
  if (target.name === "players") asked.players = target.value;
  Object.assign(asked.options, askedBy(target));
  changed();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const wanted = packs.value;
  await packShown;
  if (wanted !== shownPack() || !(await mayStart())) return;
  const [first] = seats();
  if (first.screen === HERE && !recall("name")) remember("name", first.name);
  openTable(wish(), problem);
});

restore();
takeOptionsFromAddress();
changed();
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  restore();
  update();
});
