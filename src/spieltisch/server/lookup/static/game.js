// A game's look-up. The address's fragment names the open entry, so that the browser's back button closes it.

import { keepForOffline } from "/static/offline.js";
import { HEADING, wordsOf } from "/static/rules/outline.js";
import { offerSearch } from "./filter.js";
import { passage, showDefinitions } from "./passages.js";

const [dialog, title, facts, text, scroll, results] = ["entry", "name", "facts", "text", "scroll", "results"].map((name) =>
  document.getElementById(`lookup-${name}`),
);
const tiles = new Map([...results.querySelectorAll("a[data-passages]")].map((link) => [link.hash.slice(1), link]));
const openAtFirst = new Set(results.querySelectorAll("details[open]"));

/** The entry's group, its names in the other languages, and what is ours about it. */
function factsOf(tile) {
  const group = tile.closest("[data-group]");
  const names = [...new Set(JSON.parse(tile.parentElement.dataset.names))].slice(1);
  const words = [group.querySelector("h2").textContent, ...names].join(" · ");
  return [words, " ", tile.querySelector(".origin").cloneNode(true), " ", group.querySelector(".lookup-note")?.textContent ?? ""];
}

/** Show an entry, or a passage of the rules that an entry links to. */
function show(key) {
  const tile = tiles.get(key);
  const passages = (tile?.dataset.passages.split(" ") ?? [key]).map(passage).filter(Boolean);
  if (!passages.length) return dialog.close();
  text.replaceChildren(...passages);
  const heading = text.querySelector(HEADING);
  title.textContent = tile ? tile.querySelector("strong").textContent : wordsOf(heading ?? text);
  if (heading && wordsOf(heading) === title.textContent) heading.remove();
  facts.replaceChildren(...(tile ? factsOf(tile) : []));
  if (!dialog.open) dialog.showModal();
  scroll.scrollTop = 0;
  scroll.focus();
}

const showAddressed = () => show(location.hash.slice(1));

document.querySelector("main").addEventListener("click", (event) => {
  if (event.target === dialog) return dialog.close();
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({ depth: (history.state?.depth ?? 0) + 1 }, "", link.hash);
  showAddressed();
});
dialog.addEventListener("close", () => {
  if (dialog.open || !location.hash) return;
  // The entries that were opened here leave the history again.
  if (history.state?.depth) history.go(-history.state.depth);
  else history.replaceState(null, "", location.pathname + location.search);
});
addEventListener("popstate", showAddressed);

showDefinitions();
offerSearch((group) => (group.open = openAtFirst.has(group)));
showAddressed();
keepForOffline();
