// The game's own settings on the set-up page: which of them can be chosen, and the options that they make.

const all = () => [...document.querySelectorAll("#settings [data-option]")];
const inputsOf = (setting) => [...setting.querySelectorAll("input")];
const valueOf = (input) => JSON.parse(input.value);
const valuesOf = (preset) => JSON.parse(preset.dataset.preset);
const chosenIn = (setting) => inputsOf(setting).filter((input) => input.checked).map(valueOf);

const isOffered = (part, players) => !part.dataset.players || JSON.parse(part.dataset.players).includes(players);

/** Whether the flag that a part needs is on. A flag that the form lacks cannot be turned off. */
function hasWhatItNeeds(part) {
  const flag = all().find((setting) => setting.dataset.option === part.dataset.needs);
  return !flag || inputsOf(flag)[0].checked;
}

/** Show or hide the reason why a part cannot be chosen. Returns whether it can. */
function settleNeeds(part) {
  const met = hasWhatItNeeds(part);
  part.classList.toggle("unavailable", !met);
  const reason = part.querySelector(":scope > .needs");
  if (reason) reason.hidden = met;
  return met;
}

/**
 * Tick what the player has asked for, as far as the pack, the number of players and the flags allow.
 * `wanted` has a list of values for each option that the player has touched. It is left as it is, so a choice
 * that had to be set aside comes back as soon as it can.
 */
export function showSettings(wanted, players) {
  for (const setting of all()) {
    const panel = setting.closest(".setup-panel");
    panel.hidden = !isOffered(panel, players);
    setting.disabled = !settleNeeds(panel) || panel.hidden;
    for (const choice of setting.querySelectorAll(".choice")) {
      choice.hidden = !isOffered(choice, players);
      choice.querySelector("input").disabled = !settleNeeds(choice) || choice.hidden;
    }
    tick(setting, wanted[setting.dataset.option]);
    if (setting.dataset.kind === "some") showCount(setting);
  }
}

function tick(setting, values) {
  const usable = inputsOf(setting).filter((input) => !input.matches(":disabled"));
  const usual = usable.filter((input) => input.defaultChecked);
  let ticked = Array.isArray(values) ? usable.filter((input) => values.includes(valueOf(input))) : usual;
  if (setting.dataset.kind === "one") ticked = [...ticked, ...usual, ...usable].slice(0, 1);
  for (const input of inputsOf(setting)) input.checked = ticked.includes(input);
}

function showCount(setting) {
  const output = setting.querySelector("output");
  const chosen = chosenIn(setting);
  output.value = chosen.length ? output.dataset.some.replace("{}", chosen.length) : output.dataset.none;
  const fits = [0, Number(setting.dataset.count)].includes(chosen.length);
  const usable = inputsOf(setting).filter((input) => !input.disabled);
  for (const input of usable) input.setCustomValidity(fits || input !== usable[0] ? "" : output.dataset.wrong);
  for (const preset of setting.querySelectorAll("[data-preset]")) {
    const values = valuesOf(preset);
    const lacking = inputsOf(setting).find((input) => input.disabled && values.includes(valueOf(input)));
    preset.disabled = Boolean(lacking);
    preset.nextElementSibling.textContent = lacking?.closest(".choice").querySelector(".needs")?.textContent ?? "";
    preset.setAttribute("aria-pressed", values.length === chosen.length && values.every((value) => chosen.includes(value)));
  }
}

/** What a changed input or a pressed preset asks for, as an entry of `wanted`. Empty for any other element. */
export function askedBy(element) {
  const setting = element.closest("[data-option]");
  if (!setting) return {};
  return { [setting.dataset.option]: element.dataset.preset ? valuesOf(element) : chosenIn(setting) };
}

/** What an address asks for. An editor names there what was just worked on, such as a side of the board. */
export function askedByQuery(query) {
  const named = all()
    .filter((setting) => ["one", "some"].includes(setting.dataset.kind))
    .map((setting) => {
      const { option } = setting.dataset;
      const asked = query.get(option)?.split(",") ?? [];
      return [option, inputsOf(setting).map(valueOf).filter((value) => asked.includes(String(value)))];
    });
  return Object.fromEntries(named.filter(([, values]) => values.length));
}

/** The options of the new game. `ownPack` says whether the form is that of an uploaded pack. */
export function options(ownPack) {
  const values = {};
  for (const setting of all()) {
    const { option, kind } = setting.dataset;
    const chosen = chosenIn(setting);
    if (kind === "flag") {
      // What a pack cannot offer to so many players must be off, whatever the default.
      if (ownPack || !setting.closest("[hidden]")) values[option] = chosen.length > 0;
    } else if (chosen.length) {
      values[option] = kind === "one" ? chosen[0] : chosen;
    } else if (!setting.disabled && setting.querySelector("[checked]")) {
      // Left out, the option would fall back to the default that was just cleared.
      values[option] = null;
    }
  }
  return values;
}
