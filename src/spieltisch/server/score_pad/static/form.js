// The questions of a score pad. `entries` holds the answers as `entries[slot][question]`.

const TABLE = "table";
const answers = [...document.querySelectorAll(".pad-answer")].map((element) => {
  const question = element.closest(".pad-question");
  const { question: key, kind } = question.dataset;
  const options = new Map([...element.querySelectorAll("[data-needs]")].map((option) => [option.value, option]));
  return { element, question, key, kind, options, slot: element.dataset.slot, input: element.querySelector("input, select") };
});

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A list's entries, without cards that only another pack offers. */
function listOf(entries, { slot, key, kind, options }) {
  const stored = entries[slot]?.[key];
  return (Array.isArray(stored) ? stored : []).filter((each) => kind === "numbers" || options.has(each));
}

/** Calls `change(slot, question, value)` for each edit. `current()` gives the entries. */
export function listen(current, change) {
  for (const answer of answers) {
    const { element: row, input, kind } = answer;
    const set = (value) => change(answer.slot, answer.key, value);
    const add = (value) => {
      const added = input.value !== "";
      input.value = "";
      if (added) set([...listOf(current(), answer), value]);
    };
    row.addEventListener("click", ({ target }) => {
      if (target.dataset.by) {
        const stepped = Math.round(Number(input.value || input.placeholder)) + Number(target.dataset.by);
        input.value = Math.min(Math.max(stepped, Number(input.min)), Number(input.max));
        set(Number(input.value));
      } else if (target.dataset.at) {
        set(listOf(current(), answer).filter((_, at) => at !== Number(target.dataset.at)));
        row.querySelector(".pad-chips button")?.focus();
      }
    });
    if (kind === "count") {
      input.addEventListener("input", () => set(input.value === "" ? undefined : Number(input.value)));
      input.addEventListener("focus", () => input.select());
    } else if (kind === "flag") {
      input.addEventListener("change", () => set(Number(input.checked)));
    } else if (kind === "numbers") {
      input.form.addEventListener("submit", (event) => {
        event.preventDefault();
        add(Number(input.value));
        input.focus();
      });
      // A number that was typed counts, even without a tap on "Add".
      input.addEventListener("blur", () => input.validity.valid && add(Number(input.value)));
    } else if (answer.slot === TABLE) {
      row.addEventListener("change", () => set([...row.querySelectorAll(":checked")].map((box) => box.value)));
    } else {
      // Keys move through a closed list card by card, so there a choice waits for Enter or for leaving it.
      let byKey = false;
      input.addEventListener("pointerdown", () => (byKey = false));
      input.addEventListener("keydown", ({ key }) => {
        byKey = key !== "Enter";
        if (!byKey) add(input.value);
      });
      input.addEventListener("change", () => byKey || add(input.value));
      input.addEventListener("blur", () => add(input.value));
    }
  }
}

/** Put stored entries into the fields that people type in or tick. */
export function fill(entries) {
  for (const answer of answers) {
    const stored = entries[answer.slot]?.[answer.key];
    if (answer.kind === "count") answer.input.value = stored ?? "";
    else if (answer.kind === "flag") answer.input.checked = Boolean(stored);
    else if (answer.slot === TABLE) for (const [key, box] of answer.options) box.checked = listOf(entries, answer).includes(key);
  }
}

/** Show what is asked of these seats, each `{ slot, name }`. */
export function show(entries, seats) {
  const names = new Map(seats.map(({ slot, name }) => [slot, name]));
  const needed = new Set();
  for (const answer of answers.filter(({ kind }) => kind === "cards")) {
    const needs = listOf(entries, answer).flatMap((key) => answer.options.get(key).dataset.needs.split(" "));
    for (const need of needs) needed.add(`${answer.slot} ${need}`);
  }
  for (const answer of answers) {
    const { element: row, slot, key } = answer;
    const wanted = !("onDemand" in answer.question.dataset) || needed.has(`${slot} ${key}`) || needed.has(`${TABLE} ${key}`);
    row.hidden = !wanted || !(slot === TABLE || names.has(slot));
    row.querySelector(".pad-who")?.replaceChildren(names.get(slot) ?? "");
    showChips(answer, listOf(entries, answer));
  }
  for (const group of document.querySelectorAll(".pad-question, [data-step]")) {
    group.hidden = !group.querySelector(".pad-answer:not([hidden])");
  }
}

function showChips({ element: row, options }, list) {
  const chips = row.querySelector(".pad-chips");
  if (!chips || chips.dataset.list === String(list)) return;
  chips.dataset.list = list;
  const remove = document.getElementById("pad-remove").textContent;
  const buttons = list.map((each, at) => {
    const text = options.get(each)?.textContent ?? String(each);
    const button = element("button", { type: "button", className: "ui-button", ariaLabel: `${remove}: ${text}` }, text);
    button.dataset.at = at;
    return button;
  });
  chips.replaceChildren(...buttons);
}

/** The entries of one slot for the questions that are shown. */
export function shownEntries(entries, slot) {
  const shown = answers.filter((answer) => answer.slot === slot && !answer.element.hidden);
  const isList = ({ kind }) => kind === "numbers" || kind === "cards";
  return Object.fromEntries(shown.map((answer) => [answer.key, isList(answer) ? listOf(entries, answer) : entries[slot]?.[answer.key]]));
}

/** What holds for the next game too: the table's scoring values, which are the counts that have a default. */
export function lastingEntries(entries) {
  const lasting = answers.filter(({ slot, kind, input }) => slot === TABLE && kind === "count" && input.placeholder !== "0");
  return { [TABLE]: Object.fromEntries(lasting.map(({ key }) => [key, entries[TABLE]?.[key]])) };
}

/** Whether nothing is entered but what lasts from game to game. */
export function isBlank(entries) {
  const lasting = lastingEntries(entries)[TABLE];
  return Object.entries(entries).every(([slot, given]) => Object.keys(given).every((key) => slot === TABLE && key in lasting));
}

/** Write each doubt below the answer that it questions. */
export function showDoubts(doubts, seats) {
  const lines = new Map([...document.querySelectorAll(".pad-doubt")].map((line) => [line, []]));
  for (const { question, seat, text } of doubts) {
    const within = seat === null ? "" : `[data-slot="${seats[seat].slot}"] >`;
    lines.get(document.querySelector(`#question-${question} > ${within} .pad-doubt`))?.push(text);
  }
  for (const [line, texts] of lines) line.textContent = texts.join(" ");
}
