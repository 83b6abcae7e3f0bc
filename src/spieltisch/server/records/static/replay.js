// The replay page: fetches the drawing of a position, and moves between positions.

import { announce } from "/static/announce.js";
import { ask, showProblem } from "/static/api.js";
import { closeMenu, parseDrawing, showDrawing } from "/static/frame/frame.js";
import { selectsInstead, watchSelection } from "/static/frame/selection.js";
import { closePanel, openPanel } from "/static/frame/side-panels.js";
import { skipAnimations } from "/static/motion.js";
import { watchLines } from "/static/story/lines.js";
import { tellNews } from "/static/story/news.js";
import { closeSheet, showLine } from "/static/story/sheet.js";
import { hideTip, watchTips } from "/static/tips.js";
import { readAddress, writeAddress } from "./address.js";
import { bringMarksIntoSight, showMarks } from "./marks.js";
import { offerPlayOn } from "./playon.js";
import { ReviewPanel } from "./review.js";

const AUTOPLAY_MS = 1200;
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
const SHIFTED = { ArrowLeft: "turn-back", ArrowRight: "turn-on" };
const USABLE = "[data-pick]:not([data-moves]), [data-action]";

const byId = (id) => document.getElementById(id);
const [root, scrubber, autoplay, eyesMenu] = ["table", "scrubber", "autoplay", "eyes"].map(byId);
const { page, api } = byId("replay").dataset;
const [stops, turns] = ["stops", "turns"].map((name) => JSON.parse(byId("replay").dataset[name]));
const end = stops.at(-1);

/** What this screen asks to see. */
const wish = { at: stops[0], eyes: "actor", mistake: false, pick: "", wholeLog: false, reveal: false };
let shown = null;
let fetching = null;
let outdated = false;
let autoplayTimer = 0;

const before = (positions) => positions.findLast((at) => at < wish.at) ?? Math.min(wish.at, stops[0]);
const after = (positions) => positions.find((at) => at > wish.at) ?? end;
const DESTINATIONS = {
  first: () => stops[0],
  "turn-back": () => before(turns),
  back: () => before(stops),
  next: () => after(stops),
  "turn-on": () => after(turns),
  last: () => end,
};

const review = byId("report") && new ReviewPanel({ page, api, stops, go: jump });

function jump(change) {
  setPlaying(false);
  return go(change);
}

/** The controls follow at once. One request is under way at a time, and the positions in between are skipped. */
function go(change) {
  Object.assign(wish, { mistake: false, reveal: false }, change);
  // A pick that was made among a player's targets means nothing elsewhere.
  if (!("pick" in change) && (wish.mistake || shown?.marks)) wish.pick = "";
  if (eyesMenu) {
    if (![...eyesMenu.options].some(({ value }) => value === wish.eyes)) wish.eyes = "actor";
    eyesMenu.value = wish.eyes;
  }
  scrubber.value = stops.findIndex((stop) => stop >= wish.at);
  for (const button of document.querySelectorAll("[data-go]")) {
    button.ariaDisabled = DESTINATIONS[button.dataset.go]() === wish.at;
  }
  byId("play-on-button")?.setAttribute("aria-disabled", wish.at === end && "over" in byId("replay").dataset);
  review?.follow(wish);
  writeAddress(wish);
  outdated = true;
  root.toggleAttribute("data-busy", true);
  fetching ??= fetchPositions().finally(() => (fetching = null));
  return fetching;
}

async function fetchPositions() {
  while (outdated) {
    outdated = false;
    const { at, eyes, pick, mistake, wholeLog, reveal } = wish;
    const query = new URLSearchParams({ lang: document.documentElement.lang, at, eyes, pick, whole_log: wholeLog });
    if (mistake) query.set("mistake", at);
    const position = await ask(`${page}/position?${query}`).catch((refusal) => {
      setPlaying(false);
      showProblem(byId("problem"), refusal);
    });
    if (position) show(position, reveal);
  }
  root.toggleAttribute("data-busy", false);
}

function show(position, reveal) {
  const previous = shown;
  shown = position;
  byId("problem").replaceChildren();
  const drawing = parseDrawing(position.html);
  // A mistake is drawn with the targets that its player had, but nobody moves here.
  for (const target of drawing.querySelectorAll("[data-moves]")) {
    target.setAttribute("aria-disabled", "true");
    target.setAttribute("tabindex", "-1");
  }
  // Motion explains one step forward. After a leap it would only confuse.
  const stepped = previous && position.at === stops.find((stop) => stop > previous.at) && !outdated;
  showDrawing(drawing, { travel: stepped });
  if (!stepped) skipAnimations(root);
  if (reveal) bringMarksIntoSight(position.marks);
  showMarks(position.marks);
  closeSheet();
  announce(root, { told: tellNews(position, stepped ? previous : null) });
  scrubber.ariaValueText = position.where;
  root.dataset.at = position.at;
}

function setPlaying(playing) {
  clearTimeout(autoplayTimer);
  autoplay.ariaPressed = playing;
}

async function playStep(at) {
  await go({ at });
  if (wish.at === end) setPlaying(false);
  if (autoplay.ariaPressed !== "true") return;
  clearTimeout(autoplayTimer);
  autoplayTimer = setTimeout(() => playStep(after(stops)), AUTOPLAY_MS);
}

function activate(target) {
  const { pick, action } = target.dataset;
  go({ mistake: wish.mistake, pick: pick ?? wish.pick, wholeLog: wish.wholeLog || action === "whole-log" });
}

autoplay.addEventListener("click", () => {
  setPlaying(autoplay.ariaPressed !== "true");
  if (autoplay.ariaPressed === "true") playStep(wish.at === end ? stops[0] : after(stops));
});
scrubber.addEventListener("input", () => jump({ at: stops[scrubber.value] }));
eyesMenu?.addEventListener("change", () => go({ eyes: eyesMenu.value, pick: "" }));
byId("transport").addEventListener("click", ({ target }) => {
  const destination = DESTINATIONS[target.closest("[data-go]")?.dataset.go];
  if (destination) jump({ at: destination() });
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || target.closest("dialog, select")) return;
  const destination = DESTINATIONS[(event.shiftKey ? SHIFTED : KEYS)[key]];
  if (destination) jump({ at: destination() });
  else if (key === "Escape") hideTip(), closeMenu() || closeSheet() || closePanel();
  else if ((key === "Enter" || key === " ") && target.matches(USABLE)) activate(target);
  else return;
  event.preventDefault();
});

root.addEventListener("click", (event) => {
  const usable = !selectsInstead(event) && event.target.closest(USABLE);
  if (usable) activate(usable);
});
root.addEventListener("panechange", () => showMarks(shown?.marks));
watchSelection(activate);
watchTips(root);
watchLines((line) => {
  setPlaying(false);
  showLine(line);
});

if (byId("play-on")) {
  offerPlayOn(api, () => {
    setPlaying(false);
    return { at: wish.at, seat: /^\d$/.test(wish.eyes) && !wish.mistake ? wish.eyes : shown?.actor };
  });
}

const asked = readAddress();
const opened = go({
  at: Math.min(end, asked.at ?? (asked.review ? end : stops[0])),
  eyes: (eyesMenu && asked.eyes) || "actor",
  mistake: asked.mistake,
  reveal: asked.mistake,
});
if (asked.review && review) {
  Promise.all([opened, review.start()]).then(() => asked.mistake || openPanel("review"));
} else {
  review?.look();
}
