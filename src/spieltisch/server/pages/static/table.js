// The table page: fetches drawings from the server, and sends it what the player does.

import { announce } from "./announce.js";
import { ask } from "./api.js";
import { chimeFor } from "./chime.js";
import { askForCoach, closeHints, followHint, openHints, readStep, settleCoach } from "./coach/coach.js";
import { holdBack } from "./coach/guide.js";
import { settleCompany, showPresence } from "./company.js";
import { loadArt } from "./connection/art.js";
import { deliver, noteDrawing } from "./connection/delivery.js";
import { openEnding, settleEnding } from "./ending.js";
import { parseDrawing, showDrawing } from "./frame/frame.js";
import { deselect, selectsInstead, watchSelection } from "./frame/selection.js";
import { closePanel } from "./frame/side-panels.js";
import { TARGET, settleFocus, watchKeys } from "./keyboard.js";
import { startLesson } from "./learn.js";
import { listen } from "./live.js";
import { recall, remember } from "./memory.js";
import { bringTargetsIntoSight, skipAnimations } from "./motion.js";
import { complain, report, tellDeleted, tellUnseated, trouble } from "./notices.js";
import { forgetEntry } from "./rules/panel.js";
import { bearer, giveUpSeat, id, keepSeat, takeStoredSeat, token } from "./seat.js";
import { endLookingBack, isLookingBack, mustWait, watchLookingBack } from "./story/look-back.js";
import { dismissMoment } from "./story/moments.js";
import { tellNews } from "./story/news.js";
import { hideTip, watchTips } from "./tips.js";

const RETRY_MS = 2000;
const GONE = 404;
const STALE = 409;

const byId = (id) => document.getElementById(id);
const root = byId("table");

/** What this screen asks to see. */
const wish = { pick: "", pickedAt: null, present: null, covered: false, wholeLog: false };
const art = loadArt();
let shown = null;
let fetching = null;
let outdated = true;
let retryTimer = 0;
let busy = false;
let gone = false;
let stopListening = null;

function sitDown() {
  keepSeat();
  const hold = recall("hold", shown.hold);
  if (shown.seated && !shown.ending && hold !== shown.hold) act(() => send("hold", { hold, own: true }));
  stopListening = listen(id, () => token, {
    changed({ version, presence }) {
      report("socket", false);
      showPresence(presence);
      if (version !== shown.version || trouble.drawing) refresh();
    },
    lost() {
      report("socket", true);
      showPresence(null);
    },
    unseated: refresh,
    deleted: leave,
  });
}

function leave() {
  gone = true;
  stopListening?.();
  settleEnding(null, {});
  tellDeleted();
}

/** Returns whether this tab has another seat to draw instead. */
function loseSeat() {
  giveUpSeat();
  if (!shown && takeStoredSeat()) return true;
  tellUnseated(shown ? "replaced" : "invalid");
  return false;
}

/** One request at a time, so that an older drawing can never overtake a newer one. */
function refresh() {
  outdated = true;
  fetching ??= fetchDrawings().finally(() => (fetching = null));
  return fetching;
}

async function fetchDrawings() {
  while (outdated && !gone) {
    outdated = false;
    const asked = { ...wish };
    const query = new URLSearchParams({ lang: document.documentElement.lang });
    if (asked.pick) query.set("pick", asked.pick);
    if (asked.pick) query.set("picked_at", asked.pickedAt);
    if (asked.present !== null) query.set("present", asked.present);
    if (asked.covered) query.set("covered", "true");
    if (asked.wholeLog) query.set("whole_log", "true");
    askForCoach(query);
    const drawing = await ask(`/tables/${id}/drawing?${query}`, { token: bearer() }).catch((refusal) => {
      if (refusal.status === GONE) leave();
      else report("drawing", refusal.message || true);
    });
    if (drawing) await art;
    clearTimeout(retryTimer);
    if (gone) return;
    if (!drawing) return void (retryTimer = setTimeout(refresh, RETRY_MS));
    report("drawing", false);
    noteDrawing(drawing);
    if (token && !drawing.seated && !drawing.handed_over && loseSeat()) outdated = true;
    else show({ ...drawing, pick: drawing.version === asked.pickedAt ? asked.pick : "" });
  }
}

function show(drawing) {
  if (mustWait(drawing)) return;
  const previous = shown;
  shown = drawing;
  if (drawing.version !== wish.pickedAt) wish.pick = "";
  const handOver = drawing.curtain && !previous?.curtain;
  if (handOver) forgetEntry();
  if (drawing.seats.includes(drawing.actor) && drawing.actor !== wish.present) wish.present = null;

  const parsed = parseDrawing(drawing.html);
  holdBack(parsed, drawing.guide);
  showDrawing(parsed, { decision: drawing.deciding ? `${drawing.version} ${drawing.pick}` : "" });
  if (!previous) skipAnimations(root);
  if (!previous) sitDown();
  const coached = settleCoach(drawing, previous);
  if (!drawing.pick && !coached) bringTargetsIntoSight(root);
  settleFocus(root, { picked: drawing.pick !== "" && drawing.pick !== previous?.pick });
  announce(root, { told: tellNews(drawing, previous), handOver });
  settleEnding(drawing.ending, { witnessed: previous !== null });
  settleCompany(drawing);
  if (drawing.handed_over && !previous?.handed_over) tellUnseated("handed");
  chimeFor(drawing);

  document.title = drawing.title;
  byId("hold-setting").checked = drawing.hold;
  byId("seat-settings").hidden = !drawing.seated;
  root.dataset.version = drawing.version;
  root.toggleAttribute("data-busy", busy);
}

/** Until the answer is drawn, the targets on the page are stale, and a second activation is dropped. */
async function act(deed) {
  if (busy || !shown) return;
  busy = true;
  root.toggleAttribute("data-busy", true);
  try {
    await deed();
  } catch (refusal) {
    if (refusal.status !== STALE) complain(refusal);
  }
  await refresh();
  busy = false;
  root.toggleAttribute("data-busy", false);
}

function send(call, body) {
  byId("problem").replaceChildren();
  return deliver(call, body.version, () => ask(`/api/tables/${id}/${call}`, { token, body }), refresh);
}

/** The search takes a moment, in which the player may well move by themselves. */
async function askForHints(button) {
  if (button.ariaBusy || busy) return;
  const { version } = shown;
  button.ariaBusy = "true";
  try {
    await send("hints", { version });
    // Hints mark the pieces as they are drawn without a pick.
    if (version === shown.version) {
      openHints(version);
      wish.pick = "";
    }
  } catch (refusal) {
    if (refusal.status !== STALE) complain(refusal);
  }
  await refresh();
  button.ariaBusy = null;
}

function activate(target) {
  if (isLookingBack()) return endLookingBack();
  const { moves, pick, action, seat, step } = target.dataset;
  if (action === "ending") return openEnding();
  if (action === "hint") return askForHints(target);
  if (action === "next-lesson") return startLesson(target);
  act(() => {
    const { version } = shown;
    if (!action) followHint(shown);
    if (moves) {
      hideTip();
      return send("moves", { version, moves: JSON.parse(moves), hold: !("endsTurn" in target.dataset) });
    }
    if (action === "undo" || action === "continue") return send(action, { version });
    if (action === "leave-lesson") return send(action, {});
    if (action === "cover") forgetEntry();
    if (action === "present") Object.assign(wish, { present: Number(seat), covered: false });
    else if (action === "cover") Object.assign(wish, { covered: true, pick: "" });
    else if (action === "whole-log") wish.wholeLog = true;
    else if (action === "step") readStep(Number(step));
    else if (action === "follow-hint") followHint(shown);
    else if (action === "close-hints") closeHints();
    else Object.assign(wish, { pick, pickedAt: version });
  });
}

function escape() {
  if (byId("company").open) return;
  hideTip();
  if (byId("table-menu").open) byId("table-menu").open = false;
  else if (endLookingBack() || deselect() || closePanel() || dismissMoment()) return;
  else if (wish.pick) act(() => (wish.pick = ""));
  else if (shown?.coach?.startsWith("hint")) act(closeHints);
}

let lastClickActed = false;

root.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever the first half has put there.
  if (event.detail > 1 && lastClickActed) return;
  lastClickActed = false;
  if (selectsInstead(event)) return;
  const target = event.target.closest(TARGET);
  if (!target) return;
  lastClickActed = true;
  activate(target);
});

byId("hold-setting").addEventListener("change", async ({ target }) => {
  remember("hold", target.checked);
  await send("hold", { hold: target.checked, own: true }).catch(complain);
  refresh();
});

watchKeys(root, { activate, escape });
watchTips(root);
watchSelection(activate);
watchLookingBack({ present: () => shown, query: () => (wish.present === null || wish.covered ? {} : { present: wish.present }), show });
refresh();
