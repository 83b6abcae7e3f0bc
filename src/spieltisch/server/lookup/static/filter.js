// The search field: shows the entries whose name has every typed word, in one language or another.

import { fold, patternsOf } from "/static/rules/search.js";

// Fewer letters only find the start of a word.
const LETTERS_INSIDE_WORDS = 3;

const [form, field, status, results] = ["search", "query", "status", "results"].map((name) => document.getElementById(`lookup-${name}`));

/** How early a name comes in the search: as the whole query, with its start, or elsewhere. Infinity if not at all. */
function rankOf(name, patterns) {
  const matches = patterns.map((pattern) => pattern.exec(name));
  if (matches.includes(null)) return Infinity;
  if (matches.map(([word]) => word).join(" ") === name) return 0;
  return matches[0].index === 0 ? 1 : 2;
}

/** `rest` puts a group back as it is without a query. Enter opens the best match. */
export function offerSearch(rest) {
  const groups = [...results.querySelectorAll("[data-group]")].map((group) => ({
    group,
    entries: [...group.querySelectorAll("[data-names]")].map((item) => ({ item, names: JSON.parse(item.dataset.names).map(fold) })),
  }));
  let best = null;

  function filter() {
    const start = field.value.trim().length < LETTERS_INSIDE_WORDS ? "(?<!\\p{L})" : "";
    const patterns = patternsOf(field.value).map((word) => new RegExp(start + word, "u"));
    const found = [];
    for (const { group, entries } of groups) {
      for (const { item, names } of entries) {
        const rank = patterns.length ? Math.min(...names.map((name) => rankOf(name, patterns))) : 0;
        item.hidden = rank === Infinity;
        if (!item.hidden) found.push({ item, rank });
      }
      group.hidden = entries.every(({ item }) => item.hidden);
      if (!patterns.length) rest(group);
      else if (group.matches("details")) group.open = true;
    }
    results.classList.toggle("lookup-searching", patterns.length > 0);
    best = patterns.length ? found.sort((one, other) => one.rank - other.rank)[0] : null;
    const text = status.dataset[["none", "one"][found.length] ?? "many"];
    status.textContent = patterns.length ? text.replace("{}", () => found.length || field.value.trim()) : "";
  }

  field.addEventListener("input", filter);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    best?.item.querySelector("a").click();
  });
  // The browser may have restored the field.
  addEventListener("pageshow", () => field.value && filter());
  if (matchMedia("(pointer: fine)").matches && !location.hash) field.focus();
}
