// A field for one line of the notation. The server reads it at each key, and says how it can go on.

import { showProblem } from "/static/api.js";
import { draft, problemLine, work } from "./draft.js";
import { put, valueAt } from "./model.js";
import { byId, element, model, say } from "./page.js";
import { things } from "./things.js";

/** The server counts code points, and the browser UTF-16 units. */
const unitsOf = (text, points) => [...text].slice(0, points).join("").length;

/** The names of the components to which others may refer. */
function referable() {
  const pack = {};
  for (const { section, place } of things().filter((thing) => model.referable.has(thing.section.name))) {
    pack[section.places[0][0]] ??= {};
    put(pack, place, { name: valueAt(draft.pack, place).name });
  }
  return pack;
}

export class Line {
  #reading = null;
  #asking = null;
  #offered = [];
  #active = -1;
  #strict = false;
  #entering = Promise.resolve();

  /** `context()` gives the `place` and the `given` values. `onread` gets each reading, and `onenter` a faultless one, which it may refuse with `false`. */
  constructor(id, { context, onread, onenter }) {
    Object.assign(this, { context, onread, onenter, input: byId(id) });
    [this.list, this.notes, this.marks] = ["words", "notes", "marks"].map((part) => byId(`${id}-${part}`));
    this.input.addEventListener("input", () => this.#typed());
    this.input.addEventListener("keydown", (event) => this.#pressed(event));
    this.input.addEventListener("click", () => this.#offer([]));
    this.list.addEventListener("pointerdown", (event) => event.preventDefault());
  }

  /** Show a text that needs no reading. */
  set(text) {
    this.input.value = text;
    [this.#reading, this.#strict] = [null, false];
    this.#offer([]);
    this.#showMistakes(text, []);
  }

  /** Resolves to the reading of the line as it is then. One request is under way at a time. */
  async read() {
    while (this.#reading?.question !== this.#question()) {
      this.#asking ??= this.#ask().finally(() => (this.#asking = null));
      await this.#asking;
    }
    return this.#reading;
  }

  refresh() {
    return this.read().catch((refusal) => showProblem(problemLine, refusal));
  }

  /** The field is emptied at once if `clear`, so that a quick typist can begin the next line. */
  async enter(clear = false) {
    const [text, question] = [this.input.value, this.#question()];
    const known = this.#reading?.question === question ? this.#reading : null;
    if (!text.trim()) return;
    if (clear && !known?.mistakes.length) this.set("");
    const before = this.#entering;
    this.#entering = (async () => {
      await before;
      const reading = known ?? (await work("line", question).catch((refusal) => showProblem(problemLine, refusal)));
      if (reading?.mistakes?.length === 0 && this.onenter(reading) !== false) return;
      const begun = this.input.value;
      if (clear && begun !== text) this.input.value = begun ? `${text} ${begun}` : text;
      this.#strict = true;
      this.#offer([]);
      if (reading?.mistakes) this.#showMistakes(this.input.value, reading.mistakes);
    })();
    await this.#entering;
  }

  #question() {
    const text = this.input.value.toWellFormed?.() ?? this.input.value;
    return JSON.stringify({ ...this.context(), text, caret: [...text.slice(0, this.input.selectionStart)].length, pack: referable() });
  }

  async #ask() {
    const [question, text] = [this.#question(), this.input.value];
    const answer = await work("line", question);
    this.#reading = { ...answer, question };
    if (JSON.stringify(JSON.parse(question).place) !== JSON.stringify(this.context().place)) return;
    if (question === this.#question()) {
      const caret = this.input.selectionStart;
      const offered = answer.completions.map((each) => ({ ...each, start: unitsOf(text, each.start) }));
      const begun = offered.filter(({ start }) => start < caret);
      this.#offer(document.activeElement === this.input && text.trim() ? (begun.length ? begun : offered) : []);
      // A word that is still being typed is no mistake yet.
      const pending = ({ start, end, missing }) => !missing && unitsOf(text, end) >= text.slice(0, caret).trimEnd().length && unitsOf(text, start) <= caret && (begun.length || start === end);
      this.#showMistakes(text, text.trim() ? answer.mistakes.filter((each) => !pending(each)) : []);
    }
    this.onread(this.#reading, question === this.#question());
  }

  #typed() {
    this.#strict = false;
    this.#active = -1;
    this.#showMarks(this.input.value, []);
    this.refresh();
  }

  #pressed(event) {
    const { key } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const count = this.#offered.length;
    const begun = this.#offered[0]?.start < this.input.selectionStart;
    if (key === "Enter" && this.#active < 0) this.input.form.requestSubmit();
    else if (key === "Enter" || (key === "Tab" && !event.shiftKey && (begun || this.#active >= 0))) this.#accept(Math.max(this.#active, 0));
    else if (key === "ArrowDown" && count) this.#offer(this.#offered, (this.#active + 1) % count);
    else if (key === "ArrowUp" && count) this.#offer(this.#offered, (Math.max(this.#active, 0) + count - 1) % count);
    else if (key === "Escape" && count) this.#offer([]);
    else return void (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key) && this.#offer([]));
    event.preventDefault();
  }

  #accept(at) {
    const { start, word } = this.#offered[at];
    const gap = /[,;:\d]$/.test(this.input.value.slice(0, start)) ? " " : "";
    this.#replace(start, this.input.selectionStart, gap + word);
  }

  #replace(start, end, text) {
    this.input.focus();
    this.input.setRangeText(text, start, end, "end");
    this.#offer([]);
    this.input.dispatchEvent(new Event("input"));
  }

  #offer(offered, active = -1) {
    const typed = (each) => this.input.value.slice(each.start, this.input.selectionStart).toLowerCase() === each.word.toLowerCase();
    [this.#offered, this.#active] = [offered.some(typed) ? [] : offered, active];
    const options = this.#offered.map(({ word, meaning }, at) =>
      element("li", { role: "option", id: `${this.list.id}-${at}`, "aria-selected": String(at === active), onclick: () => this.#accept(at) }, element("b", {}, word), " ", meaning.toLowerCase() !== word.toLowerCase() && meaning),
    );
    this.list.replaceChildren(...options);
    this.list.hidden = options.length === 0;
    if (options[active]) this.input.setAttribute("aria-activedescendant", options[active].id);
    else this.input.removeAttribute("aria-activedescendant");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  #showMistakes(text, found) {
    const mistakes = found.map((each) => ({ ...each, start: unitsOf(text, each.start), end: unitsOf(text, each.end) }));
    const grave = ({ missing }) => this.#strict || !missing;
    const note = (each) => {
      const onclick = () => this.input.value === text && this.#replace(each.start, each.end, each.guess);
      return element("li", { class: grave(each) ? "mistake" : "hint" }, each.text, " ", each.guess && element("button", { type: "button", class: "add", onclick }, say("useGuess", each)));
    };
    this.notes.replaceChildren(...mistakes.map(note));
    this.input.ariaInvalid = mistakes.some(grave) ? "true" : null;
    this.#showMarks(text, mistakes.filter(({ start, end }) => start < end));
  }

  /** A copy of the text lies behind the field. It underlines the mistakes, and gives the field its height. */
  #showMarks(text, mistakes) {
    const parts = [];
    let done = 0;
    for (const { start, end } of mistakes) {
      if (start < done) continue;
      parts.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
      done = end;
    }
    this.marks.replaceChildren(...parts, `${text.slice(done)} `);
  }
}

/** Fill a `details` with the words of a section when it is opened. */
export function listWords(details, section) {
  const show = async () => {
    const name = section();
    if (!details.open || !name || details.dataset.section === name) return;
    const { words } = await work("words", undefined, { section: name });
    details.dataset.section = name;
    const row = ({ word, meaning, example }) => element("tr", {}, element("th", { scope: "row" }, word), element("td", {}, meaning), element("td", {}, example && element("code", {}, example)));
    details.querySelector("tbody").replaceChildren(...words.map(row));
  };
  const refresh = () => show().catch((refusal) => showProblem(problemLine, refusal));
  details.addEventListener("toggle", refresh);
  return refresh;
}

/** The line of a component, or null while it has a mistake. */
export async function lineOf(place, value) {
  return (await work("written", JSON.stringify({ place, text: "", given: value }))).text;
}

/** `value` in the place of the component's own values. Its source and its parts stay. */
export function putLine(pack, place, value) {
  const component = valueAt(pack, place);
  for (const { key } of model.ownFields(place)) delete component[key];
  delete component.picture;
  Object.assign(component, structuredClone(value));
}
