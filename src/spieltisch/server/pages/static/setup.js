// The set-up page: turns the form into a request for a table.

import { HERE, Refusal, openTable, showProblem } from "./api.js";
import { recall, remember } from "./memory.js";

const OWN_DEVICE = "own";
const GONE = 404;

const form = document.getElementById("setup");
const problem = document.getElementById("problem");
const rows = [...form.querySelectorAll(".setup-seat")];
const packs = document.getElementById("pack");
const settings = () => [...form.querySelectorAll("[data-option]")];
/** The pack whose choices the form shows. Empty for the built-in one. */
const shownPack = () => document.getElementById("settings").dataset.pack;
const chosenIn = (setting) => [...setting.querySelectorAll("input:checked")];
const isBot = (select) => select.selectedOptions[0].hasAttribute("data-bot");
const valueOf = (input) => JSON.parse(input.value);
const valuesOf = (preset) => JSON.parse(preset.dataset.preset);

let alone = true;
let packShown = Promise.resolve();

function update() {
  const players = Number(form.elements.players.value);
  for (const part of form.querySelectorAll("[data-players]")) {
    part.hidden = part.disabled = !JSON.parse(part.dataset.players).includes(players);
  }
  for (const choice of form.querySelectorAll(".choice[hidden]:has([type=radio]:checked)")) {
    const other = choice.parentElement.querySelector(".choice:not([hidden]) input");
    if (other) other.checked = true;
  }
  rows.forEach((row, seat) => {
    const select = row.querySelector("select");
    if (select.selectedOptions[0].hidden) select.value = OWN_DEVICE;
    row.hidden = seat >= players;
    row.querySelector("input").hidden = isBot(select);
  });
  const people = seats().filter((seat) => !seat.bot);
  // Hints are usual against bots, and among people something to agree on.
  if (alone !== (people.length === 1)) form.elements.hints.checked = alone = !alone;
  const here = people.filter((seat) => seat.screen === HERE).length;
  document.getElementById("note-links").hidden = here === people.length;
  document.getElementById("note-shared").hidden = people.every((seat) => [HERE, undefined].includes(seat.screen));
  document.getElementById("note-host").hidden = here > 0;
  document.getElementById("note-friends").hidden = players === 1 || here === 0 || here < people.length;
  for (const setting of settings().filter((setting) => setting.dataset.kind === "some")) {
    const output = setting.querySelector("output");
    const chosen = chosenIn(setting).length;
    output.value = chosen ? output.dataset.some.replace("{}", chosen) : output.dataset.none;
    const fits = [0, Number(setting.dataset.count)].includes(chosen);
    setting.querySelector("input").setCustomValidity(fits || setting.closest("[hidden]") ? "" : output.dataset.wrong);
    const values = chosenIn(setting).map(valueOf);
    for (const preset of setting.querySelectorAll("[data-preset]")) {
      const wanted = valuesOf(preset);
      preset.setAttribute("aria-pressed", wanted.length === chosen && wanted.every((value) => values.includes(value)));
    }
  }
}

function tick(preset) {
  for (const input of preset.closest("[data-option]").querySelectorAll("input")) {
    input.checked = valuesOf(preset).includes(valueOf(input));
  }
  changed();
}

function changed() {
  // A refusal was about the form as it stood.
  problem.textContent = "";
  update();
}

function seats() {
  return rows
    .filter((row) => !row.hidden)
    .map((row) => {
      const select = row.querySelector("select");
      if (isBot(select)) return { bot: select.value };
      const name = row.querySelector("input").value.trim();
      return select.value === OWN_DEVICE ? { name } : { name, screen: select.value };
    });
}

function options() {
  const values = {};
  for (const setting of settings()) {
    const { option, kind } = setting.dataset;
    if (setting.closest("[hidden]")) {
      // What a pack cannot offer to so many players must be off, whatever the default.
      if (kind === "flag" && shownPack()) values[option] = false;
      continue;
    }
    const chosen = chosenIn(setting);
    if (kind === "flag") values[option] = chosen.length > 0;
    else if (chosen.length && kind === "one") values[option] = valueOf(chosen[0]);
    else if (chosen.length) values[option] = chosen.map(valueOf);
    // Left out, the option would fall back to the default that was just cleared.
    else if (setting.querySelector("[checked]")) values[option] = null;
  }
  return values;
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
  const players = form.elements.players.value;
  for (const part of ["counts", "settings", "stand-ins"]) document.getElementById(part).replaceWith(page.getElementById(part));
  form.querySelector(`[name=players][value="${players}"]`)?.click();
  document.querySelector("[hreflang]").replaceWith(page.querySelector("[hreflang]"));
  history.replaceState(null, "", address);
  changed();
}

packs.addEventListener("change", () => (packShown = showPack(packs.value)));
form.addEventListener("click", ({ target }) => target.matches("[data-preset]") && tick(target));
form.addEventListener("change", changed);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const wanted = packs.value;
  await packShown;
  if (wanted !== shownPack()) return;
  const wish = {
    game: form.dataset.game,
    pack: wanted || undefined,
    options: options(),
    seats: seats(),
    shuffle: form.elements.order.value === "drawn",
    hints: form.elements.hints.checked,
  };
  if (wish.seats[0].screen === HERE) remember("name", wish.seats[0].name);
  openTable(wish, problem);
});

// An editor names in the address what was just worked on, such as a side of the board.
for (const setting of settings().filter((setting) => setting.dataset.kind === "one")) {
  const wanted = new URLSearchParams(location.search).get(setting.dataset.option);
  for (const input of setting.querySelectorAll("input")) if (String(valueOf(input)) === wanted) input.checked = true;
}

rows[0].querySelector("input").value ||= recall("name", "");
addEventListener("pageshow", update);
