// Reads out new log lines, and the prompt and the coach's words when they change.

const MOST_KEPT = 12;

const region = document.getElementById("announcer");
let lastPrompt = "";
let lastCoaching = "";

/** `told` are the sentences of the log's news. At a hand-over, what was read to the last player must go. */
export function announce(root, { told, handOver }) {
  const news = [...told];
  const prompt = root.querySelector("#prompt")?.textContent ?? "";
  if (prompt !== lastPrompt) news.push(prompt);
  lastPrompt = prompt;

  const spoken = root.querySelectorAll("#coach-count, #coach-title, #coach:not(.watching) #coach-text, #coach-status, .hint-head, .hint-reason");
  const coaching = [...spoken].map((part) => part.textContent.trim().replace(/\s+/g, " ")).join(" – ");
  if (coaching && coaching !== lastCoaching) news.push(coaching);
  lastCoaching = coaching;

  if (handOver) region.replaceChildren();
  while (region.children.length > MOST_KEPT) region.firstChild.remove();
  for (const text of news) region.append(Object.assign(document.createElement("p"), { textContent: text }));
}
