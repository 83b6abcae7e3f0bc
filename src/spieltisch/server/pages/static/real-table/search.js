// The search in the sheet of a table with real cards. A card that cannot be drawn shows only when it is searched for.

const root = document.getElementById("table");
const plain = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** Call this after each drawing too, since a drawing knows nothing of the search. */
export function filterEntries() {
  const field = root.querySelector("#entry input");
  if (!field) return;
  const wanted = plain(field.value);
  const cards = [...root.querySelectorAll("#entry [data-name]")];
  for (const card of cards) {
    card.hidden = wanted ? !plain(card.dataset.name).includes(wanted) : !card.matches("button");
  }
  document.getElementById("entry-none").hidden = cards.some((card) => !card.hidden);
  const answers = cards.filter((card) => card.matches("button"));
  const first = answers.find((answer) => !answer.hidden);
  if (wanted) for (const answer of answers) answer.tabIndex = answer === first ? 0 : -1;
}

root.addEventListener("input", filterEntries);
root.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#entry input")) return;
  const found = root.querySelectorAll("#entry button:not([hidden])");
  if (found.length === 1) found[0].click();
});
