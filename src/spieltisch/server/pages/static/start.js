// The start page: a game in one click, and this browser's tables.

import { HERE, ask, openTable } from "./api.js";
import { carryOver, knownTables, recall } from "./memory.js";

const MOST_TABLES = 30;
const language = document.documentElement.lang;
const dates = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

for (const button of document.querySelectorAll("[data-open-table]")) {
  button.addEventListener("click", () => {
    const wish = JSON.parse(button.dataset.openTable);
    wish.seats[0] = { name: recall("name", ""), screen: HERE };
    openTable(wish, document.getElementById("problem"));
  });
}

async function summaryOf({ id, tokens, visited }, token) {
  const summary = await ask(`/tables/${id}/summary?lang=${language}`, { token }).catch(() => null);
  if (!summary) return null;
  const template = document.createElement("template");
  template.innerHTML = summary.html;
  const entry = template.content.firstElementChild;
  entry.querySelector("time").textContent = dates.format(visited);
  if (tokens.length > 1) {
    entry.querySelector("a").href += `#${token}`;
    entry.querySelector(".resume-own")?.removeAttribute("hidden");
  }
  return { ...summary, id, entry };
}

/** One entry for each seat that this browser holds, or one for a table that it only hosts. */
async function summariesOf(tables) {
  const asked = tables.flatMap((table) => (table.tokens.length ? table.tokens : [null]).map((token) => summaryOf(table, token)));
  return (await Promise.all(asked)).filter(Boolean);
}

/** A rematch that began while this browser was away is one of its tables too. */
async function allSummaries() {
  const summaries = [];
  const asked = new Set();
  let tables = knownTables().slice(0, MOST_TABLES);
  while (tables.length) {
    for (const table of tables) asked.add(table.id);
    const found = await summariesOf(tables);
    summaries.push(...found);
    const followed = found.filter((summary) => summary.rematch && !asked.has(summary.rematch));
    for (const { id, rematch } of followed) carryOver(id, rematch);
    tables = knownTables().filter((table) => followed.some(({ rematch }) => rematch === table.id));
  }
  return summaries;
}

function list(id, summaries) {
  const section = document.getElementById(id);
  section.querySelector("ul").replaceChildren(...summaries.map((summary) => summary.entry));
  section.hidden = summaries.length === 0;
}

async function showTables() {
  const summaries = await allSummaries();
  summaries.sort((one, other) => other.waiting - one.waiting);
  list("running", summaries.filter((summary) => !summary.over));
  list("finished", summaries.filter((summary) => summary.over));
}

addEventListener("pageshow", showTables);
document.addEventListener("visibilitychange", () => document.hidden || showTables());
