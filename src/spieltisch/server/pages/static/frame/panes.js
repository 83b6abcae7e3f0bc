// Which of a scene's panes is in front: the one with the decision, until the viewer chooses another.

import { closeCoveringPanels } from "./side-panels.js";

const root = document.getElementById("table");
const panesIn = (parent) => [...parent.querySelectorAll("[data-pane]")];

/** The keys of the panes that were brought forward, the latest last. */
let recent = [];
/** The keys of the panes that stay in sight in this layout, and so need no tab. */
let staying = new Set();
let lastDecision = "";
/** The key of the pane that a decision brought forward. Unlike one that the viewer chose, it is not remembered. */
let forDecision = null;

function bringForward(key, { chosen }) {
  recent = [...recent.filter((other) => other !== key && (chosen || other !== forDecision)), key];
  if (!chosen) forDecision = key;
  else if (key === forDecision) forDecision = null;
}

/** A pane that stays in sight does not push away the one that shares its place with others. */
function markFront(parent) {
  const keys = panesIn(parent).map((pane) => pane.dataset.pane);
  const order = [...recent.filter((key) => keys.includes(key)).reverse(), ...keys];
  const front = [order[0], order.find((key) => !staying.has(key))];
  for (const pane of panesIn(parent)) pane.toggleAttribute("data-front", front.includes(pane.dataset.pane));
  for (const tab of parent.querySelectorAll("[data-tab]")) {
    const pane = panesIn(parent).find(({ dataset }) => dataset.pane === tab.dataset.tab);
    tab.setAttribute("aria-pressed", front.includes(tab.dataset.tab));
    tab.toggleAttribute("data-has-choice", Boolean(pane?.querySelector("[data-moves]")));
    tab.hidden = staying.has(tab.dataset.tab);
  }
  const tabs = parent.querySelector("#tabs");
  if (tabs) tabs.hidden = keys.filter((key) => !staying.has(key)).length < 2;
}

/**
 * Mark the front pane in a drawing, before it enters the page.
 * `decision` changes with each new decision of the viewer, and is empty while they have none.
 */
export function preparePanes(drawing, decision) {
  const wanted = drawing.querySelector("#stage").dataset.wantedPane ?? "";
  if (`${wanted} ${decision}` !== lastDecision && (decision || !lastDecision.startsWith(`${wanted} `))) {
    bringForward(wanted, { chosen: false });
    if (decision) closeCoveringPanels();
  }
  lastDecision = `${wanted} ${decision}`;
  markFront(drawing);
}

/** After a drawing or a change of layout, since the scene's styles say which panes stay in sight. */
export function settlePanes() {
  const stays = (pane) => getComputedStyle(pane).getPropertyValue("--pane-behind").trim() !== "";
  staying = new Set(panesIn(root).filter(stays).map((pane) => pane.dataset.pane));
  markFront(root);
}

/** Bring forward the pane that holds this element, if it is in one. */
export function showPaneOf(element) {
  const pane = element.closest("[data-pane]");
  if (pane && !pane.hasAttribute("data-front")) showPane(pane.dataset.pane);
}

function showPane(key) {
  bringForward(key, { chosen: true });
  markFront(root);
  root.dispatchEvent(new CustomEvent("panechange"));
}

root.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-tab]");
  if (!tab) return;
  closeCoveringPanels();
  showPane(tab.dataset.tab);
});
addEventListener("resize", settlePanes);
// A side panel that opens or closes changes the size of the stage.
root.addEventListener("panechange", settlePanes);
