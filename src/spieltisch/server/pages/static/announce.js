// Reads out new log lines, and the prompt and the coach's words when they change.

const MOST_KEPT = 12;

const region = document.getElementById("announcer");
let heard = new Set();
let lastPrompt = "";
let lastCoaching = "";

/** On loading, the log is history. At a hand-over, what was read to the last player must go. */
export function announce(root, { loading, handOver }) {
  const passages = [...root.querySelectorAll(".log-passage")].reverse();
  const lines = passages.flatMap((passage) => [...passage.querySelectorAll(".log-line")]);
  const keys = lines.map((line) => `${line.id} ${line.textContent}`);
  const firstNews = keys.findLastIndex((key) => heard.has(key)) + 1;
  const news = loading ? [] : lines.slice(firstNews).map((line) => line.textContent);
  heard = new Set(keys);

  const prompt = root.querySelector("#prompt")?.textContent ?? "";
  if (prompt !== lastPrompt) news.push(prompt);
  lastPrompt = prompt;

  const spoken = root.querySelectorAll("#coach-count, #coach-title, #coach-text, .hint-head, .hint-reason");
  const coaching = [...spoken].map((part) => part.textContent.trim().replace(/\s+/g, " ")).join(" – ");
  if (coaching && coaching !== lastCoaching) news.push(coaching);
  lastCoaching = coaching;

  if (handOver) region.replaceChildren();
  while (region.children.length > MOST_KEPT) region.firstChild.remove();
  for (const text of news) region.append(Object.assign(document.createElement("p"), { textContent: text }));
}
