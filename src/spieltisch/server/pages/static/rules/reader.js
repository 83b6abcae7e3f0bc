// The rules with their contents and search, on their own page and in the table's panel.

import { HEADING, create, outline, wordsOf } from "./outline.js";
import { Search } from "./search.js";

const SHORTEST_QUERY = 2;

const byId = (id) => document.getElementById(id);

export class Reader {
  #text = byId("rules-text");
  #query = byId("rules-query");
  #status = byId("rules-status");
  #back = byId("rules-back");
  #scroller;
  #prefix;
  #chapters;
  #search;
  /** While a search filters the rules: the place from which it started. */
  #beforeSearch = null;
  /** The places that links have led away from. */
  #history = [];

  /** `scroller` is the element that scrolls. `prefix` stands before each id of the scene's markup. */
  constructor(scroller, prefix = "") {
    [this.#scroller, this.#prefix] = [scroller, prefix];
    this.#chapters = outline(this.#text, byId("rules-contents").firstElementChild, prefix);
    this.#search = new Search(this.#text);
    for (const chapter of this.#chapters) {
      chapter.append(byId("rules-chapter-link").content.cloneNode(true));
      chapter.querySelector(".rules-whole").href = `#${chapter.querySelector(HEADING).id}`;
    }
    this.reset();
    byId("rules-tools").hidden = false;
    byId("rules-open-contents").hidden = !this.#chapters.length;

    this.#query.addEventListener("input", () => this.#filter());
    this.#back.addEventListener("click", () => this.#goBack());
    byId("rules-open-contents").addEventListener("click", () => showContents(!contentsAreShown()));
    byId("rules-reader").addEventListener("click", (event) => this.#followLink(event));
    byId("rules-reader").addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /** Back to the start, with no trace of what was looked up. */
  reset() {
    this.#history = [];
    this.#back.hidden = true;
    this.#markCurrent(null);
    this.#restore({ query: "", open: this.#chapters.length === 1 ? this.#chapters : [], top: 0 });
  }

  /** Open the chapters that the scene does not want folded. */
  unfold() {
    for (const chapter of this.#chapters) chapter.open = !chapter.querySelector("summary > [data-folded]");
  }

  /** Show the entry that has this id in the scene's markup. Returns whether there is one. */
  show(id) {
    const entry = this.#entry(id);
    if (!entry) return false;
    this.#query.value = "";
    this.#filter();
    showContents(false);
    const chapter = entry.closest(".rules-chapter");
    if (chapter) chapter.open = true;
    this.#markCurrent(entry);
    entry.scrollIntoView({ block: "start" });
    const stop = entry.closest("summary") ?? entry;
    if (stop === entry) entry.tabIndex = -1;
    stop.focus({ preventScroll: true });
    return true;
  }

  #entry(id) {
    const entry = byId(this.#prefix + id);
    return this.#text.contains(entry) ? entry : null;
  }

  /** The current entry also names its icons as links, which a finger and a keyboard can reach. */
  #markCurrent(entry) {
    this.#text.querySelector(".rules-current")?.classList.remove("rules-current");
    this.#text.querySelector(".rules-related")?.remove();
    entry?.classList.add("rules-current");
    if (!entry || entry.matches(HEADING)) return;
    const ids = new Set([...entry.querySelectorAll("[data-rule]")].map((icon) => icon.dataset.rule));
    const related = [...ids].map((id) => this.#entry(id)).filter((other) => other && other !== entry);
    if (!related.length) return;
    const links = entry.appendChild(create("span", { className: "rules-related rules-added" }));
    for (const other of related) {
      const link = links.appendChild(create("a", { href: `#${other.id}`, textContent: wordsOf(other.querySelector("strong") ?? other) }));
      link.prepend(other.querySelector("svg")?.cloneNode(true) ?? "");
    }
  }

  #place() {
    return { query: this.#query.value, open: this.#chapters.filter(({ open }) => open), top: this.#scroller.scrollTop };
  }

  #restore({ query, open, top }) {
    this.#query.value = query;
    this.#filter();
    for (const chapter of this.#chapters) chapter.open = open.includes(chapter);
    this.#scroller.scrollTop = top;
  }

  #goBack() {
    const { place, link } = this.#history.pop();
    this.#markCurrent(place.current);
    this.#restore(place);
    this.#back.hidden = !this.#history.length;
    if (this.#back.hidden) (link.offsetParent ? link : (place.current ?? byId("rules-open-contents"))).focus({ preventScroll: true });
  }

  #filter() {
    const query = this.#query.value.trim();
    const searching = query.length >= SHORTEST_QUERY;
    this.#text.classList.toggle("rules-searching", searching);
    if (searching) {
      this.#beforeSearch ??= { ...this.#place(), query: "" };
      showContents(false);
      const count = this.#search.filter(query);
      const { none, one, many } = this.#status.dataset;
      this.#status.textContent = ([none, one][count] ?? many).replace("{}", () => count || query);
      for (const chapter of this.#chapters) chapter.open = true;
      const above = byId("rules-reader").getBoundingClientRect().top < byId("rules-tools").getBoundingClientRect().top;
      if (above) byId("rules-reader").scrollIntoView();
    } else if (this.#beforeSearch) {
      const place = { ...this.#beforeSearch, query: this.#query.value };
      this.#beforeSearch = null;
      this.#search.clear();
      this.#status.textContent = "";
      this.#restore(place);
    }
  }

  #followLink(event) {
    const { target } = event;
    if (!target.closest("#rules-tools")) showContents(false);
    const link = target.closest("a[href^='#']") ?? target.closest("svg[data-rule], svg [data-rule]");
    if (!link || target.closest("summary")) return;
    const id = link.dataset.rule ?? link.getAttribute("href").slice(1 + this.#prefix.length);
    const place = { ...this.#place(), current: this.#text.querySelector(".rules-current") };
    if (!this.show(id)) return;
    event.preventDefault();
    // The link may have left the document by now, and the table would take the click for one on the stage.
    event.stopPropagation();
    this.#history.push({ place, link });
    this.#back.hidden = false;
  }

  #handleKey(event) {
    if (event.key === "Enter" && event.target === this.#query) {
      // This also puts a phone's keyboard away.
      if (this.#status.textContent) this.#status.focus();
    } else if (event.key === "Escape" && contentsAreShown()) {
      event.stopPropagation();
      showContents(false);
      byId("rules-open-contents").focus();
    } else if (event.key === "Escape" && event.target === this.#query && this.#query.value) {
      event.stopPropagation();
      this.#query.value = "";
      this.#filter();
    }
  }
}

const contentsAreShown = () => byId("rules-open-contents").getAttribute("aria-expanded") === "true";
const showContents = (shown) => byId("rules-open-contents").setAttribute("aria-expanded", shown);
