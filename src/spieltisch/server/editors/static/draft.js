// The pack that is being edited: whole, as JSON, and kept in this browser and on the server until it is saved.
//
// An editor reads `draft.pack`, changes it only through `draft.change`, and draws itself on the event
// "change", whose `detail` is "edit" or, when the whole pack was replaced, "history". The event "check"
// follows with `draft.mistakes` ({path, text, translated}) and `draft.findings`. A click on a mistake sends "lead",
// with the mistake as its `detail`. "saved" has the `detail` {from, to}: the ids before and after, `from` null for a new pack.

import { IN_OUR_LANGUAGE, Refusal, ask, showProblem } from "/static/api.js";
import { said } from "/workshop/static/packs.js";
import { freeName } from "./names.js";
import { DraftStore } from "./store.js";

const CHECK_AFTER_MS = 300;
const RETRY_AFTER_MS = 4000;
const PATIENCE_MS = 60000;
const MOST_UNDOS = 200;

const page = document.getElementById("draft");
export const problemLine = document.getElementById("draft-problem");

async function fetched(address, body) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(address, { method, body, headers: IN_OUR_LANGUAGE, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Refusal();
  });
  if (response.ok) return response;
  throw new Refusal(response.status, (await response.json().catch(() => null))?.detail);
}

/** Ask the server about a draft. */
export async function work(job, body, values = {}) {
  const query = new URLSearchParams({ ...values, lang: document.documentElement.lang });
  return (await fetched(`/workshop/${page.dataset.game}/draft/${job}?${query}`, body)).json();
}

class Draft extends EventTarget {
  game = page.dataset.game;
  /** The stored pack, or null before the first save. */
  id = new URLSearchParams(location.search).get("pack");
  store = new DraftStore(this.game, this.id);
  pack;
  builtin;
  mistakes = [];
  findings = null;
  /** False where the browser's storage is blocked or full. */
  kept = true;
  /** The choices that "Save and play" makes on the set-up page. */
  options = {};
  /** An editor may replace this, to name the place of a mistake in its own words. */
  placeName = (path) => path.map((part) => (typeof part === "number" ? part + 1 : part)).join(" › ");
  /** And this, to put a mistake into its own words. */
  wording = said;
  /** Before two packs that began as `start` are combined: ours, with anything that theirs would displace moved aside. */
  withRoomFor = (start, ours) => ours;

  #text;
  #saved;
  #savedVersion = null;
  #startVersion = null;
  #past = [];
  #future = [];
  #stroke = null;
  #timer = 0;
  #checking = null;
  #checked = null;
  #unreachable = false;

  async open() {
    const [builtin, packs, unsaved] = await Promise.all([work("builtin"), ask("/api/packs"), this.store.open()]);
    const stored = packs.find(({ id }) => id === this.id);
    // The unsaved work on a pack that has been deleted can still be saved as a new one.
    if (this.id && !stored && !unsaved) throw new Refusal(404, problemLine.dataset["status-404"]);
    this.builtin = builtin;
    const saved = stored ? await this.stored(stored) : { ...builtin, name: freeName(page.dataset.firstName, this.game, packs) };
    [this.#saved, this.#savedVersion, this.#startVersion] = [JSON.stringify(saved), stored?.version ?? null, unsaved?.version ?? null];
    this.#text = unsaved ? JSON.stringify(unsaved.pack) : this.#saved;
    this.pack = JSON.parse(this.#text);
    if (unsaved && !this.unsaved) this.#keep();
    // Tabs and devices share one draft, so that none overwrites another's work.
    this.store.addEventListener("arrived", ({ detail }) => JSON.stringify(detail.pack) === this.#text || this.goOnWith(detail));
    this.#checkSoon(0);
  }

  get text() {
    return this.#text;
  }

  get unsaved() {
    return this.#text !== this.#saved;
  }

  /** The version of the stored pack from which the work started. */
  get version() {
    return this.unsaved ? this.#startVersion : this.#savedVersion;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** `edit(pack)` changes the pack in place. Changes in a row with the same `stroke` are undone as one. */
  change(edit, stroke = null) {
    edit(this.pack);
    const text = JSON.stringify(this.pack);
    if (text === this.#text) return;
    this.#startVersion = this.version;
    if (stroke === null || stroke !== this.#stroke) this.#past = [...this.#past.slice(-MOST_UNDOS), this.#text];
    [this.#text, this.#stroke, this.#future] = [text, stroke, []];
    this.#changed("edit");
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.#text);
    this.#become(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.#text);
    this.#become(this.#future.pop());
  }

  discard() {
    if (!this.unsaved) return;
    this.#past.push(this.#text);
    this.#future = [];
    this.#become(this.#saved);
  }

  /** The server has stored the pack as it was at `text`. */
  savedAs(id, text, version = null) {
    const from = this.id;
    this.store.moveTo(id);
    [this.id, this.#saved, this.#savedVersion, this.#startVersion] = [id, text, version, version];
    const address = new URL(location);
    address.searchParams.set("pack", id);
    history.replaceState(history.state, "", address);
    this.#keep();
    this.dispatchEvent(new CustomEvent("saved", { detail: { from, to: id } }));
  }

  /** Resolves to a version of the stored pack. */
  async stored({ version, name }) {
    return { ...(await work("open", await this.#file(version))), name };
  }

  /** The stored pack has been replaced by `pack`, so that is where Discard leads. */
  replacedBy(pack, version) {
    [this.#startVersion, this.#saved, this.#savedVersion] = [this.version, JSON.stringify(pack), version];
    this.#keep();
  }

  /** Go on with `pack`, as work that started from `version`. Undo leads back. */
  goOnWith({ pack, version }) {
    this.#past.push(this.#text);
    [this.#future, this.#startVersion] = [[], version];
    this.#become(JSON.stringify(pack));
  }

  /** Resolves once `mistakes` are those of the pack as it is now. One request is under way at a time. */
  async check() {
    while (this.#checked !== this.#text) {
      this.#checking ??= this.#ask().finally(() => (this.#checking = null));
      await this.#checking;
    }
  }

  /** Whether the stored file, as it is now, has comments. A draft holds none. */
  async hasComments() {
    try {
      return (await work("comments", await this.#file())).comments;
    } catch (refusal) {
      if (refusal.status === 404) return false;
      throw refusal;
    }
  }

  get savedName() {
    return JSON.parse(this.#saved).name;
  }

  /** Show the mistakes that only trial games have brought to light. */
  refuse(mistakes) {
    this.mistakes = mistakes;
    this.dispatchEvent(new Event("check"));
  }

  async #file(version = null) {
    return (await fetched(`/api/packs/${encodeURIComponent(this.id)}/file${version ? `?version=${version}` : ""}`)).blob();
  }

  async #ask() {
    const text = this.#text;
    const answer = await work("check", text);
    if (text !== this.#text) return;
    [this.#checked, this.mistakes, this.findings] = [text, answer.mistakes, answer.findings];
    if (this.#unreachable) problemLine.replaceChildren();
    this.#unreachable = false;
    this.dispatchEvent(new Event("check"));
  }

  #checkSoon(wait = CHECK_AFTER_MS) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      try {
        await this.check();
      } catch (refusal) {
        this.#unreachable = true;
        showProblem(problemLine, refusal);
        if (![413, 422].includes(refusal.status)) this.#checkSoon(RETRY_AFTER_MS);
      }
    }, wait);
  }

  #become(text) {
    [this.#text, this.pack, this.#stroke] = [text, JSON.parse(text), null];
    this.#changed("history");
  }

  #keep() {
    this.kept = this.store.keep(this.unsaved ? this.pack : null, this.version);
  }

  #changed(detail) {
    this.#checked = null;
    this.#keep();
    this.#checkSoon();
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }
}

export const draft = new Draft();

try {
  await draft.open();
  for (const part of page.querySelectorAll("#draft-bar, #editor")) part.hidden = false;
  page.removeAttribute("aria-busy");
} catch (refusal) {
  page.removeAttribute("aria-busy");
  showProblem(problemLine, refusal);
  // Without a pack there is nothing to edit, so the modules that wait for it never start.
  await new Promise(() => {});
}
