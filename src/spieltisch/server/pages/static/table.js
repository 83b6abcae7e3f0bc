// The table page: fetches drawings from the server, and sends it what the player does.

import { announce } from "./announce.js";
import { ask } from "./api.js";
import { chimeFor } from "./chime.js";
import { settleCompany, showPresence } from "./company.js";
import { openEnding, settleEnding } from "./ending.js";
import { TARGET, equipTargets, settleFocus, watchKeys } from "./keyboard.js";
import { listen } from "./live.js";
import { remember } from "./memory.js";
import { morph } from "./morph.js";
import { bringTargetsIntoSight, skipAnimations, withTravel } from "./motion.js";
import { complain, report, tellDeleted, tellUnseated, trouble } from "./notices.js";
import { settlePans } from "./pan.js";
import { bearer, giveUpSeat, id, keepSeat, takeStoredSeat, token } from "./seat.js";
import { asksFirst, hideTip, renewTip, watchTips } from "./tips.js";

const RETRY_MS = 2000;
const GONE = 404;
const STALE = 409;

const byId = (id) => document.getElementById(id);
const root = byId("table");

/** What this screen asks to see. */
const wish = { pick: "", pickedAt: null, present: null, wholeLog: false };
let shown = null;
let fetching = null;
let outdated = true;
let busy = false;
let gone = false;
let stopListening = null;

function sitDown() {
  keepSeat();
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
    if (asked.wholeLog) query.set("whole_log", "true");
    const drawing = await ask(`/tables/${id}/drawing?${query}`, { token: bearer() }).catch((refusal) => {
      if (refusal.status === GONE) leave();
      else if (refusal.message) complain(refusal);
    });
    if (gone) return;
    report("drawing", !drawing);
    if (!drawing) return void setTimeout(() => trouble.drawing && refresh(), RETRY_MS);
    if (token && !drawing.seated && !drawing.handed_over && loseSeat()) outdated = true;
    else show({ ...drawing, pick: drawing.version === asked.pickedAt ? asked.pick : "" });
  }
}

function show(drawing) {
  const previous = shown;
  shown = drawing;
  if (drawing.version !== wish.pickedAt) wish.pick = "";
  const handOver = drawing.curtain && !previous?.curtain;
  if (handOver) wish.present = null;

  const template = document.createElement("template");
  template.innerHTML = drawing.html;
  equipTargets(template.content);
  withTravel(root, () => {
    morph(root, template.content);
    renewTip();
  });
  if (!previous) skipAnimations(root);
  if (!previous) sitDown();
  settlePans(root);
  if (!drawing.pick) bringTargetsIntoSight(root);
  settleFocus(root, { picked: drawing.pick !== "" && drawing.pick !== previous?.pick });
  announce(root, { loading: !previous, handOver });
  settleEnding(drawing.ending, { witnessed: previous !== null });
  settleCompany(drawing);
  if (drawing.handed_over && !previous?.handed_over) tellUnseated("handed");
  chimeFor(drawing);

  document.title = drawing.title;
  byId("hold-setting").checked = drawing.hold;
  byId("table-menu").hidden = !drawing.seated;
  byId("watching").hidden = drawing.seated;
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
  return ask(`/api/tables/${id}/${call}`, { token, body });
}

function activate(target) {
  const { moves, pick, action, seat } = target.dataset;
  if (action === "ending") return openEnding();
  act(() => {
    const { version } = shown;
    if (moves) {
      hideTip();
      return send("moves", { version, moves: JSON.parse(moves) });
    }
    if (action === "undo" || action === "continue") return send(action, { version });
    if (action === "present") wish.present = Number(seat);
    else if (action === "whole-log") wish.wholeLog = true;
    else Object.assign(wish, { pick, pickedAt: version });
  });
}

function escape() {
  if (byId("company").open) return;
  hideTip();
  if (byId("table-menu").open) byId("table-menu").open = false;
  else if (wish.pick) act(() => (wish.pick = ""));
}

// Not every browser says on a click what made it.
let touching = false;
let lastClickActed = false;
addEventListener("pointerdown", ({ pointerType }) => (touching = pointerType === "touch"), true);

root.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever the first half has put there.
  if (event.detail > 1 && lastClickActed) return;
  lastClickActed = false;
  if (touching && event.detail > 0 && asksFirst(event.target)) return;
  const target = event.target.closest(TARGET);
  if (!target) return;
  lastClickActed = true;
  activate(target);
});

byId("hold-setting").addEventListener("change", async ({ target }) => {
  remember("hold", target.checked);
  await send("hold", { hold: target.checked }).catch(complain);
  refresh();
});
addEventListener("click", ({ target }) => {
  if (!byId("table-menu").contains(target)) byId("table-menu").open = false;
});

watchKeys(root, { activate, escape });
watchTips(root);
refresh();
