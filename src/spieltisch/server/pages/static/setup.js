// The set-up page: turns the form into a request for a table.

import { HERE, openTable } from "./api.js";
import { recall, remember } from "./memory.js";

const OWN_DEVICE = "own";

const form = document.getElementById("setup");
const problem = document.getElementById("problem");
const rows = [...form.querySelectorAll(".setup-seat")];
const settings = [...form.querySelectorAll("[data-option]")];
const chosenIn = (setting) => [...setting.querySelectorAll("input:checked")];
const isBot = (select) => select.selectedOptions[0].hasAttribute("data-bot");
const valueOf = (input) => JSON.parse(input.value);
const valuesOf = (preset) => JSON.parse(preset.dataset.preset);

function update() {
  const players = Number(form.elements.players.value);
  for (const part of form.querySelectorAll("[data-players]")) {
    part.hidden = part.disabled = !JSON.parse(part.dataset.players).includes(players);
  }
  rows.forEach((row, seat) => {
    const select = row.querySelector("select");
    if (select.selectedOptions[0].hidden) select.value = OWN_DEVICE;
    row.hidden = seat >= players;
    row.querySelector("input").hidden = isBot(select);
  });
  const people = seats().filter((seat) => !seat.bot);
  const here = people.filter((seat) => seat.screen === HERE).length;
  document.getElementById("note-links").hidden = here === people.length;
  document.getElementById("note-shared").hidden = people.every((seat) => [HERE, undefined].includes(seat.screen));
  document.getElementById("note-host").hidden = here > 0;
  document.getElementById("note-friends").hidden = players === 1 || here === 0 || here < people.length;
  for (const setting of settings.filter((setting) => setting.dataset.kind === "some")) {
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
  for (const setting of settings.filter((setting) => !setting.closest("[hidden]"))) {
    const { option, kind } = setting.dataset;
    const chosen = chosenIn(setting);
    if (kind === "flag") values[option] = chosen.length > 0;
    else if (chosen.length && kind === "one") values[option] = valueOf(chosen[0]);
    else if (chosen.length) values[option] = chosen.map(valueOf);
    // Left out, the option would fall back to the default that was just cleared.
    else if (setting.querySelector("[checked]")) values[option] = null;
  }
  return values;
}

for (const preset of form.querySelectorAll("[data-preset]")) preset.addEventListener("click", () => tick(preset));
form.addEventListener("change", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const wish = {
    game: form.dataset.game,
    options: options(),
    seats: seats(),
    shuffle: form.elements.order.value === "drawn",
  };
  if (wish.seats[0].screen === HERE) remember("name", wish.seats[0].name);
  openTable(wish, problem);
});

rows[0].querySelector("input").value ||= recall("name", "");
addEventListener("pageshow", update);
