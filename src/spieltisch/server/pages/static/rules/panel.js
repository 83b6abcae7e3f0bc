// The rules in a side panel, at the table and in the replay. They are fetched when the panel first opens.

import { ask, showProblem } from "../api.js";
import { closePanel, openPanel } from "../frame/side-panels.js";
import { prefixIds } from "./outline.js";
import { Reader } from "./reader.js";

const PREFIX = "rule-";

const byId = (id) => document.getElementById(id);
const [root, panel, scroller] = ["table", "rules", "rules-scroll"].map(byId);

let reader = null;
let loading = null;
let wasOpen = false;
let scrollTop = 0;
/** The piece whose entry was asked for last. */
let origin = null;

export const rulesAreOpen = () => panel.hasAttribute("data-open");

/** Whether the open panel lies over the stage, as it does on a small screen. */
export function rulesCoverStage() {
  return rulesAreOpen() && panel.getBoundingClientRect().left < byId("stage").getBoundingClientRect().right - 1;
}

async function fetchRules() {
  byId("rules-problem").replaceChildren();
  [byId("rules-loading").hidden, byId("rules-retry").hidden] = [false, true];
  try {
    const { html } = await ask(`${panel.dataset.source}?lang=${document.documentElement.lang}`);
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    prefixIds(content, PREFIX);
    byId("rules-text").append(content);
    reader = new Reader(scroller, PREFIX);
  } catch (refusal) {
    showProblem(byId("rules-problem"), refusal);
    byId("rules-retry").hidden = false;
    loading = null;
  }
  byId("rules-loading").hidden = true;
}

const load = () => (loading ??= fetchRules());

/** Open the rules at the entry with this id. When they close, focus returns to `piece`. */
export async function showRule(id, piece) {
  origin = piece;
  openPanel("rules");
  await load();
  if (rulesAreOpen() && origin === piece) reader?.show(id);
}

/** The entry of a secret card must not stay open for the others at a shared screen. */
export function forgetEntry() {
  if (!origin) return;
  origin = null;
  scrollTop = 0;
  reader?.reset();
  if (rulesCoverStage()) closePanel();
}

root.addEventListener("panechange", () => {
  if (wasOpen === rulesAreOpen()) return;
  wasOpen = rulesAreOpen();
  if (!wasOpen) return;
  scroller.scrollTop = scrollTop;
  scroller.focus({ preventScroll: true });
  load();
});
root.addEventListener("click", ({ target }) => target.closest("[data-tab]") && rulesCoverStage() && openPanel(null));
scroller.addEventListener("scroll", () => rulesAreOpen() && (scrollTop = scroller.scrollTop), { passive: true });
byId("rules-retry").addEventListener("click", load);

// The page's own keys, such as the replay's arrows, do not apply to someone who reads or types here.
panel.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key !== "Escape") return;
  closePanel();
  if (origin?.isConnected) origin.focus();
});
