// The editor of components. The address's fragment says which thing is open; without one it is the gallery.

import { showProblem } from "/static/api.js";
import { draft, problemLine } from "./draft.js";
import { found, showGallery, tileAt } from "./gallery.js";
import { placeName, wording } from "./mistakes.js";
import { byId } from "./page.js";
import { focusOn, showFace, showParts, showSheet, showState } from "./sheet.js";
import { draw, holderOf, linkTo, partsOf, things } from "./things.js";

const DRAW_AFTER_MS = 120;
const RETRY_AFTER_MS = 4000;
const NOTICE_MS = 6000;

let open = null;
/** The things that the gallery showed when one was opened, so that an edit does not change what comes next. */
let round = [];
const drawing = { timer: 0, busy: false, all: null, one: null, parts: null, failed: false };
let mistakesShown = "[]";

const chosen = () => things().find((thing) => linkTo(thing.place) === location.hash) ?? null;

function show() {
  const before = open;
  open = chosen();
  byId("gallery").hidden = Boolean(open);
  byId("sheet").hidden = !open;
  if (open) {
    if (!before) round = found().filter((thing) => !thing.removed);
    const present = new Set(things().map(({ address }) => address));
    showSheet(open, round.filter(({ address }) => present.has(address)));
    showParts();
  } else {
    // Undo may have taken away what the fragment names.
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    showGallery();
  }
  drawing.one = null;
  drawSoon(0);
  return before;
}

function navigate() {
  if (open && chosen()?.address === open.address) return;
  const before = show();
  if (!open) return void (before && (tileAt(linkTo(before.place)) ?? byId("search")).focus());
  scrollTo(0, 0);
  if (!document.activeElement.matches("#next, #previous, #earlier, #later") || document.activeElement.hidden) {
    byId("title").focus({ preventScroll: true });
  }
}

function drawSoon(wait = DRAW_AFTER_MS) {
  clearTimeout(drawing.timer);
  drawing.timer = setTimeout(async () => {
    if (drawing.busy) return;
    drawing.busy = true;
    try {
      while (await drawNext());
      if (drawing.failed) problemLine.replaceChildren();
      drawing.failed = false;
    } catch (refusal) {
      drawing.failed = true;
      showProblem(problemLine, refusal);
      if (![413, 422].includes(refusal.status)) drawSoon(RETRY_AFTER_MS);
    }
    drawing.busy = false;
  }, wait);
}

/** Draw what is in sight and out of date. Resolves to whether there was any. */
async function drawNext() {
  const [text, thing] = [draft.text, open];
  if (thing && drawing.one !== text) {
    drawing.one = text;
    const answer = await draw(thing.address).catch((refusal) => {
      drawing.one = null;
      throw refusal;
    });
    if (open?.address === thing.address && chosen()) showFace(thing.address in answer);
    return true;
  }
  const needed = !thing || (partsOf(thing).length > 0 && drawing.parts !== thing);
  if (!needed || drawing.all === text) return false;
  await draw();
  Object.assign(drawing, { all: text, parts: thing });
  if (!open) showGallery();
  else if (chosen()) showParts();
  return true;
}

draft.placeName = placeName;
draft.wording = wording;
draft.addEventListener("change", ({ detail }) => {
  if (detail === "history") return void show();
  if (open && chosen()) showState();
  drawSoon();
});
draft.addEventListener("check", () => {
  const mistakes = JSON.stringify(draft.mistakes);
  if (open && chosen()) showState();
  else if (!open && mistakes !== mistakesShown) showGallery();
  mistakesShown = mistakes;
});
draft.addEventListener("lead", ({ detail: { path } }) => {
  const thing = holderOf(path);
  byId("draft-mistakes").open = false;
  if (!thing) byId("kind").value = things().find(({ place }) => place[0] === path[0])?.section.name ?? "";
  history.pushState(null, "", thing ? linkTo(thing.place) : "#");
  show();
  if (thing) focusOn(path);
  else byId("search").focus();
});
addEventListener("hashchange", navigate);

let noticeTimer = 0;
new MutationObserver(() => {
  clearTimeout(noticeTimer);
  if (byId("done").textContent) noticeTimer = setTimeout(() => byId("done").replaceChildren(), NOTICE_MS);
}).observe(byId("done"), { childList: true });

show();
