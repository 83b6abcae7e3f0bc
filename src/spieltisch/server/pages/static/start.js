// The start page: a game in one click, and this browser's tables.

import { ask, openTable } from "./api.js";
import { knownTables, recall } from "./memory.js";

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
    wish.seats[0].name = recall("name", "");
    openTable(wish, document.getElementById("problem"));
  });
}

async function summaryOf({ id, token, visited }) {
  const summary = await ask(`/tables/${id}/summary?lang=${language}`, { token }).catch(() => null);
  if (!summary) return null;
  const template = document.createElement("template");
  template.innerHTML = summary.html;
  const entry = template.content.firstElementChild;
  entry.querySelector("time").textContent = dates.format(visited);
  return { ...summary, entry };
}

function list(id, summaries) {
  const section = document.getElementById(id);
  section.querySelector("ul").replaceChildren(...summaries.map((summary) => summary.entry));
  section.hidden = summaries.length === 0;
}

addEventListener("pageshow", async () => {
  const summaries = (await Promise.all(knownTables().slice(0, MOST_TABLES).map(summaryOf))).filter(Boolean);
  summaries.sort((one, other) => other.waiting - one.waiting);
  list("running", summaries.filter((summary) => !summary.over));
  list("finished", summaries.filter((summary) => summary.over));
});
