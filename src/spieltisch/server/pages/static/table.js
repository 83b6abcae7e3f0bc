// The table page: shows the server's drawings, and sends it what the player does.

import { announce } from "./announce.js";
import { ask } from "./api.js";
import { chimeFor } from "./chime.js";
import { askForCoach, closeHints, followHint, openHints, readStep, settleCoach } from "./coach/coach.js";
import { holdBack } from "./coach/guide.js";
import { settleCompany, showPresence } from "./company.js";
import { markChosen, unmarkChosen } from "./connection/chosen.js";
import { deliver } from "./connection/delivery.js";
import { reach, refresh, watchDrawings } from "./connection/drawings.js";
import { openEnding, settleEnding } from "./ending.js";
import { closeMenu, parseDrawing, showDrawing } from "./frame/frame.js";
import { deselect, selectsInstead, watchSelection } from "./frame/selection.js";
import { closePanel } from "./frame/side-panels.js";
import { TARGET, settleFocus, watchKeys } from "./keyboard.js";
import { startLesson } from "./learn.js";
import { recall, remember } from "./memory.js";
import { bringTargetsIntoSight, skipAnimations } from "./motion.js";
import { complain, tellDeleted, tellUnseated } from "./notices.js";
import { offerNextGame } from "./person/next-game.js";
import { settleOffer } from "./person/offer.js";
import { filterEntries } from "./real-table/search.js";
import { forgetEntry } from "./rules/panel.js";
import { followRematch, giveUpSeat, id, keepSeat, offered, token } from "./seat.js";
import { endLookingBack, isLookingBack, mustWait, watchLookingBack } from "./story/look-back.js";
import { dismissMoment } from "./story/moments.js";
import { tellNews } from "./story/news.js";
import { hideTip, watchTips } from "./tips.js";

const STALE = 409;

const byId = (id) => document.getElementById(id);
const root = byId("table");

/** What this screen asks to see. */
const wish = { pick: "", pickedAt: null, present: null, covered: false, wholeLog: false };
let shown = null;
let busy = false;
let upgraded = false;

function sitDown() {
  keepSeat().then(settleOffer);
  const hold = recall("hold", shown.hold);
  if (shown.seated && !shown.ending && hold !== shown.hold) act(() => send("hold", { hold, own: true }));
}

function leave() {
  byId("to-rematch").hidden = !shown?.rematch;
  byId("to-rematch").onclick = () => followRematch(shown.rematch);
  settleEnding(null, {});
  tellDeleted();
}

function loseSeat() {
  giveUpSeat();
  if (shown || !offered) tellUnseated(shown ? "replaced" : "invalid");
}

function screen() {
  const wanted = { lang: document.documentElement.lang };
  if (wish.pick) Object.assign(wanted, { pick: wish.pick, picked_at: wish.pickedAt });
  if (wish.present !== null) wanted.present = wish.present;
  if (wish.covered) wanted.covered = true;
  if (wish.wholeLog) wanted.whole_log = true;
  askForCoach(wanted);
  return wanted;
}

function take(drawing) {
  if (token && !drawing.seated && !drawing.handed_over) loseSeat();
  show(drawing);
}

/** A move that is on its way must arrive first. */
function reloadIfUpgraded() {
  if (upgraded && !busy) location.reload();
}

function show(drawing) {
  if (mustWait(drawing)) return;
  const previous = shown;
  shown = drawing;
  if (drawing.version !== previous?.version || drawing.pick !== previous.pick) unmarkChosen();
  if (drawing.version !== wish.pickedAt) wish.pick = "";
  const handOver = drawing.curtain && !previous?.curtain;
  if (handOver) forgetEntry();
  if (drawing.seats.includes(drawing.actor) && drawing.actor !== wish.present) wish.present = null;

  const parsed = parseDrawing(drawing.html);
  holdBack(parsed, drawing.guide);
  showDrawing(parsed, { decision: drawing.deciding ? `${drawing.version} ${drawing.pick}` : "" });
  filterEntries();
  if (!previous) skipAnimations(root);
  if (!previous) sitDown();
  const coached = settleCoach(drawing, previous);
  if (!drawing.pick && !coached) bringTargetsIntoSight(root);
  settleFocus(root, { picked: drawing.pick !== "" && drawing.pick !== previous?.pick });
  announce(root, { told: tellNews(drawing, previous), handOver });
  settleEnding(drawing.ending, { witnessed: previous !== null });
  settleCompany(drawing);
  if (drawing.handed_over && drawing.handed_over !== previous?.handed_over) tellUnseated(drawing.handed_over);
  if ((drawing.seated && previous?.handed_over) || (drawing.ending && drawing.handed_over === "left")) byId("unseated").hidden = true;
  offerNextGame();
  chimeFor(drawing);

  document.title = drawing.title;
  byId("hold-setting").checked = drawing.hold;
  byId("seat-settings").hidden = !drawing.seated;
  byId("leaving-button").hidden = Boolean(drawing.ending);
  root.dataset.version = drawing.version;
  root.toggleAttribute("data-busy", busy);
}

/** Until the answer is drawn, the targets on the page are stale, and a second activation is dropped. */
async function act(deed) {
  if (busy || !shown) return;
  busy = true;
  root.toggleAttribute("data-busy", true);
  let answer;
  try {
    answer = await deed();
  } catch (refusal) {
    unmarkChosen();
    if (refusal.status !== STALE) complain(refusal);
  }
  await (answer?.version ? reach(answer.version) : refresh());
  unmarkChosen();
  busy = false;
  root.toggleAttribute("data-busy", false);
  reloadIfUpgraded();
}

function send(call, body) {
  byId("problem").replaceChildren();
  return deliver(call, body.version, () => ask(`/api/tables/${id}/${call}`, { token, body, minimal: true }), refresh);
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
      markChosen(target);
      return send("moves", { version, moves: JSON.parse(moves), hold: !("endsTurn" in target.dataset) });
    }
    if (!action || action === "undo" || action === "continue") markChosen(target);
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
  if (byId("company").open || byId("offer").open) return;
  hideTip();
  if (closeMenu() || endLookingBack() || deselect() || closePanel() || dismissMoment()) return;
  else if (wish.pick) act(() => (wish.pick = ""));
  else if (shown?.coach?.startsWith("hint")) act(closeHints);
}

let lastClickActed = false;

root.addEventListener("click", (event) => {
  const selected = selectsInstead(event);
  // The second half of a double click would land on whatever the first half has put there.
  if (event.detail > 1 && lastClickActed && !selected) return;
  lastClickActed = false;
  const target = !selected && event.target.closest(TARGET);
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
watchDrawings({
  screen,
  show: take,
  presence: showPresence,
  deleted: leave,
  upgraded() {
    upgraded = true;
    reloadIfUpgraded();
  },
});
