// Reads out new log lines, and the prompt when it changes.

const MOST_KEPT = 12;

const region = document.getElementById("announcer");
let heard = new Set();
let lastPrompt = "";

/** `afresh` skips the log: on loading it is history, and at a hand-over the last player's secrets must go. */
export function announce(root, { afresh }) {
  const passages = [...root.querySelectorAll(".log-passage")].reverse();
  const lines = passages.flatMap((passage) => [...passage.querySelectorAll(".log-line")]);
  const keys = lines.map((line) => `${line.id} ${line.textContent}`);
  const firstNews = keys.findLastIndex((key) => heard.has(key)) + 1;
  const news = afresh ? [] : lines.slice(firstNews).map((line) => line.textContent);
  heard = new Set(keys);

  const prompt = root.querySelector("#prompt").textContent;
  if (prompt !== lastPrompt) news.push(prompt);
  lastPrompt = prompt;

  if (afresh) region.replaceChildren();
  while (region.children.length > MOST_KEPT) region.firstChild.remove();
  for (const text of news) region.append(Object.assign(document.createElement("p"), { textContent: text }));
}
