// Searches the rules: hides the passages that lack a word of the query, and marks the words in the others.

import { HEADING, create, textNodes, wordsOf } from "./outline.js";

// What a query's letters also find. Someone without umlauts on their keyboard types "a" or "ae" for "ä".
const SPELLINGS = { ae: "[aä]e|ä", oe: "[oö]e|ö", ue: "[uü]e|ü", ä: "ä|ae?", ö: "ö|oe?", ü: "ü|ue?", a: "a|ä", o: "o|ö", u: "u|ü", ss: "ss|ß", ß: "ss|ß", s: "s|ß" };
const SOFT_HYPHEN = "\u00ad";

/** Lower case without accents, but with umlauts. Each letter keeps its position. */
export const fold = (text) =>
  text.replace(/[^ -@a-z]/g, (letter) => {
    const lower = letter.toLowerCase()[0];
    return "äöü".includes(lower) ? lower : lower.replace("’", "'").normalize("NFD")[0];
  });

function patternOf(word) {
  const letters = word.match(/[aou]e|ss|./gs).map((each) => `(?:${SPELLINGS[each] ?? each.replace(/[$()*+.?[\\\]^{|}]/, "\\$&")})`);
  return letters.join(`${SOFT_HYPHEN}?`);
}

/** For each word of a query, the source of a regular expression that finds it in a folded text. */
export const patternsOf = (query) => fold(query.normalize()).split(/\s+/).filter(Boolean).map(patternOf);

/** Whether an element only holds passages, each of which is found by itself. */
const isGroup = (element) =>
  element.matches("ul, ol, table, tbody, details") ||
  element.querySelector(HEADING) ||
  (element.matches("div, section") && element.querySelector(":scope > :is([id], figure, p, ul, ol)") && !element.id);

/** Each passage below `group`, with the headings that it stands under. */
function* passagesOf(group, headings = []) {
  for (const element of group.children) {
    const heading = element.matches("summary") ? element.querySelector(HEADING) : element.matches(HEADING) && element;
    if (heading) {
      headings = [...headings.filter((above) => above.tagName < heading.tagName), heading];
      yield { element, headings, text: fold(wordsOf(heading)), isHeading: true };
    } else if (isGroup(element)) {
      yield* passagesOf(element, headings);
    } else if (!element.matches("thead, .rules-added")) {
      yield { element, headings, text: fold(wordsOf(element)) };
    }
  }
}

function mark(element, pattern) {
  for (const node of textNodes(element)) {
    const matches = [...fold(node.data).matchAll(pattern)];
    if (!matches.length) continue;
    // One wrapper keeps the text in one piece where its parent is a grid or a flex box.
    const wrapper = create("span", { className: "rules-marked" });
    node.replaceWith(wrapper);
    wrapper.append(node);
    for (const { index, 0: found } of matches.reverse()) {
      const match = node.splitText(index);
      match.splitText(found.length);
      match.replaceWith(create("mark", { textContent: match.data }));
    }
  }
}

export class Search {
  #text;
  #passages;

  constructor(text) {
    this.#text = text;
    // A numbered step keeps its number while those before it are hidden.
    for (const list of text.querySelectorAll("ol")) [...list.children].forEach((item, at) => (item.value ||= list.start + at));
    this.#passages = [...passagesOf(text)];
  }

  clear() {
    for (const wrapper of this.#text.querySelectorAll(".rules-marked")) wrapper.replaceWith(wrapper.textContent);
    for (const element of this.#text.querySelectorAll(".rules-unmatched")) element.classList.remove("rules-unmatched");
  }

  /** Show only the passages with all words of `query`, and the sections that it names. Returns how many it found. */
  filter(query) {
    this.clear();
    const words = patternsOf(query);
    const patterns = words.map((word) => new RegExp(word));
    const found = this.#passages.filter(({ text }) => patterns.every((pattern) => pattern.test(text)));
    const named = new Set(found.filter(({ isHeading }) => isHeading).map(({ headings }) => headings.at(-1)));
    const kept = new Set([...found, ...this.#passages.filter(({ headings }) => named.has(headings.at(-1)))]);

    const shown = new Set();
    for (const { element, headings } of kept) {
      for (const each of [element, ...headings]) {
        for (let around = each; around !== this.#text; around = around.parentElement) shown.add(around);
      }
    }
    for (const { element } of this.#passages) {
      for (let around = element; around !== this.#text && !shown.has(around); around = around.parentElement) {
        around.classList.add("rules-unmatched");
      }
    }
    const anyWord = new RegExp(words.join("|"), "g");
    for (const { element } of found) mark(element, anyWord);
    return found.length;
  }
}
