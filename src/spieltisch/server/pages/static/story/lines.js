// The log's panel: it follows the newest passage, and a line that is pointed at shows its place on the board.

import { isDrawn, point } from "../pointers.js";

const ROW = "#log :is(summary, .log-line)";
const NEAR_THE_END = 24;

const root = document.getElementById("table");
const scroller = () => document.getElementById("log-scroll");

let following = true;
/** Whether the log followed the game before lines were marked in it, and null while none is. */
let followedBefore = null;
/** The passage that was opened for being the newest, unless the reader has toggled it since. */
let opened = null;
let newest = null;

export const elementsOf = (ids) => ids.map((id) => document.getElementById(id)).filter(Boolean);
export const placesOf = (line) => line.dataset.at?.split(" ") ?? [];

/** A place in a pane that is out of sight is shown by the pane's tab. */
export function ring(ids, group) {
  const tabOf = (place) => document.getElementById(`tab-${place.closest("[data-pane]")?.dataset.pane}`);
  const ringed = new Set(elementsOf(ids).map((place) => (isDrawn(place) ? place : (tabOf(place) ?? place))));
  point([...ringed].map((element) => ({ element, kind: "told" })), group);
}

function ringRow(row) {
  const lines = row?.matches("summary") ? [...row.parentElement.querySelectorAll("[data-at]")] : [row];
  ring(row ? lines.flatMap(placesOf) : [], "log");
}

function follow() {
  if (following && scroller()) scroller().scrollTop = scroller().scrollHeight;
}

/** After a drawing. */
export function settleLog() {
  const last = [...root.querySelectorAll(".log-passage details")].at(-1);
  if (last !== newest && following) {
    if (opened && !opened.contains(document.activeElement)) opened.open = false;
    opened = newest = last;
    if (last) last.open = true;
  }
  follow();
}

/** Mark the lines with these ids as those that the board shows, and bring them into sight. */
export function markCurrent(ids) {
  for (const line of root.querySelectorAll(".log-line.current")) line.classList.remove("current");
  const lines = elementsOf(ids);
  for (const line of lines) line.classList.add("current");
  lines[0]?.closest("details")?.setAttribute("open", "");
  lines[0]?.scrollIntoView({ block: "nearest" });
  if (lines.length) {
    followedBefore ??= following;
    following = false;
  } else {
    following ||= Boolean(followedBefore);
    followedBefore = null;
    follow();
  }
}

/** `choose` gets a line with a place when it is clicked, tapped or entered. */
export function watchLines(choose) {
  const onLine = (event) => {
    const line = event.target.closest(".log-line[data-at]");
    if (!line) return;
    event.preventDefault();
    ringRow(null);
    choose(line);
  };
  root.addEventListener("click", onLine);
  root.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && onLine(event));
}

addEventListener("pointerover", ({ target, pointerType }) => pointerType !== "touch" && ringRow(target.closest(ROW)));
document.documentElement.addEventListener("mouseleave", () => ringRow(null));
root.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && ringRow(target.closest(ROW)));
root.addEventListener("focusout", ({ target }) => target.matches(ROW) && ringRow(null));
root.addEventListener("click", ({ target }) => {
  if (target.closest("summary")?.parentElement === opened) opened = null;
  // The reader wants the earlier moves, which arrive above.
  if (target.closest("#whole-log")) following = false;
});
for (const type of ["scroll", "toggle"]) {
  root.addEventListener(type, ({ target }) => {
    const log = scroller();
    if (!log?.contains(target) || !log.clientHeight) return;
    following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
  }, true);
}
root.addEventListener("panechange", () => {
  following ||= !scroller()?.clientHeight;
  follow();
});
addEventListener("resize", follow);
