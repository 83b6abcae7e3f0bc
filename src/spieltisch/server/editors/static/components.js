// The editor of components. The address's fragment says which thing is open; without one it is the gallery.

import { showProblem } from "/static/api.js";
import { withRoomFor } from "./combining.js";
import { draft, problemLine } from "./draft.js";
import { isEntering, showEntering, startEntering } from "./entering.js";
import { found, showGallery, tileAt } from "./gallery.js";
import { placeName, wording } from "./mistakes.js";
import { OWNER } from "./model.js";
import { byId, model } from "./page.js";
import { focusOn, rebuildForm, showFace, showParts, showSheet, showState } from "./sheet.js";
import { draw, holderOf, linkTo, partsOf, things, valueOf } from "./things.js";

const DRAW_AFTER_MS = 120;
const RETRY_AFTER_MS = 4000;
const NOTICE_MS = 6000;

let open = null;
/** The things that the gallery showed when one was opened, so that an edit does not change what comes next. */
let round = [];
const drawing = { timer: 0, busy: false, all: null, one: null, parts: null, failed: false };
let mistakesShown = "[]";

const chosen = () => things().find((thing) => linkTo(thing.place) === location.hash) ?? null;

const showOverview = () => (isEntering() ? showEntering() : showGallery());
const pickedField = (thing) => model.ownFields(thing.place).find(({ node }) => node.item?.type === "reference");

/** "Save and play" chooses the thing that is open, or else the owner's last one, such as a deck. */
function chooseOptions() {
  draft.options = {};
  for (const section of model.sections.filter(({ option }) => option)) {
    const thing = open?.section === section ? open : things().findLast((each) => each.section === section && valueOf(each).source === OWNER);
    if (thing) draft.options[section.option] = valueOf(thing)[pickedField(thing).key].join();
  }
}

function show() {
  const before = open;
  open = chosen();
  byId("gallery").hidden = Boolean(open) || isEntering();
  byId("entering").hidden = Boolean(open) || !isEntering();
  byId("back").lastChild.textContent = byId("back").dataset[isEntering() ? "entering" : "gallery"];
  byId("sheet").hidden = !open;
  if (open) {
    if (!before) round = found().filter((thing) => !thing.removed);
    const present = new Set(things().map(({ address }) => address));
    showSheet(open, round.filter(({ address }) => present.has(address)));
    showParts();
  } else {
    // Undo may have taken away what the fragment names.
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    showOverview();
  }
  chooseOptions();
  drawing.one = null;
  drawSoon(0);
  return before;
}

function navigate() {
  if (open && chosen()?.address === open.address) return;
  const before = show();
  if (!open) return void (before && (isEntering() ? byId("entry") : (tileAt(linkTo(before.place)) ?? byId("search"))).focus());
  scrollTo(0, 0);
  if (!document.activeElement.matches("#line, #next, #previous, #earlier, #later") || document.activeElement.hidden) {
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
  // Going through the box needs only the names of the boards, so it draws once.
  const needed = thing ? (partsOf(thing).length > 0 || pickedField(thing)) && drawing.parts !== thing : !isEntering() || drawing.all === null;
  if (!needed || drawing.all === text) return false;
  await draw();
  Object.assign(drawing, { all: text, parts: thing });
  if (!open) showOverview();
  else if (chosen()) showParts();
  if (open && chosen() && pickedField(open)) rebuildForm();
  return true;
}

draft.placeName = placeName;
draft.wording = wording;
draft.withRoomFor = withRoomFor;
draft.addEventListener("change", ({ detail }) => {
  if (detail === "history") return void show();
  if (open && chosen()) showState();
  else if (isEntering()) showEntering();
  chooseOptions();
  drawSoon();
});
draft.addEventListener("check", () => {
  const mistakes = JSON.stringify(draft.mistakes);
  if (open && chosen()) showState();
  else if (!open && !isEntering() && mistakes !== mistakesShown) showGallery();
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
addEventListener("popstate", () => !open && !location.hash && show());

let noticeTimer = 0;
new MutationObserver(() => {
  clearTimeout(noticeTimer);
  if (byId("done").textContent) noticeTimer = setTimeout(() => byId("done").replaceChildren(), NOTICE_MS);
}).observe(byId("done"), { childList: true });

show();
startEntering(show);
