// The set-up page: turns the form into a request for a table.

import { openTable } from "./api.js";
import { recall, remember } from "./memory.js";

const form = document.getElementById("setup");
const rows = [...form.querySelectorAll(".setup-seat")];
const settings = [...form.querySelectorAll("[data-option]")];
const chosenIn = (setting) => [...setting.querySelectorAll("input:checked")];

function update() {
  rows.forEach((row, seat) => {
    row.hidden = seat >= Number(form.elements.players.value);
    row.querySelector("input").hidden = row.querySelector("select").value !== "";
  });
  for (const setting of settings.filter((setting) => setting.dataset.kind === "some")) {
    const output = setting.querySelector("output");
    const chosen = chosenIn(setting).length;
    output.value = chosen ? output.dataset.some.replace("{}", chosen) : output.dataset.none;
    const fits = [0, Number(setting.dataset.count)].includes(chosen);
    setting.querySelector("input").setCustomValidity(fits ? "" : output.dataset.wrong);
  }
}

function seats() {
  return rows
    .filter((row) => !row.hidden)
    .map((row) => {
      const bot = row.querySelector("select").value;
      return bot ? { bot } : { name: row.querySelector("input").value.trim() };
    });
}

function options() {
  const values = {};
  for (const setting of settings) {
    const { option, kind } = setting.dataset;
    const chosen = chosenIn(setting);
    if (kind === "flag") values[option] = chosen.length > 0;
    else if (chosen.length && kind === "one") values[option] = JSON.parse(chosen[0].value);
    else if (chosen.length) values[option] = chosen.map((input) => JSON.parse(input.value));
    // Left out, the option would fall back to the default that was just cleared.
    else if (setting.querySelector("[checked]")) values[option] = null;
  }
  return values;
}

form.addEventListener("change", update);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const wish = {
    game: form.dataset.game,
    options: options(),
    seats: seats(),
    shuffle: form.elements.order.value === "drawn",
  };
  if (!wish.seats[0].bot) remember("name", wish.seats[0].name);
  openTable(wish, document.getElementById("problem"));
});

rows[0].querySelector("input").value ||= recall("name", "");
addEventListener("pageshow", update);
