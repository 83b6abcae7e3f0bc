// Puts a drawing into the frame. The table and the replay both draw through this.

import { equipTargets, settleTabStops } from "../keyboard.js";
import { morph } from "../morph.js";
import { withTravel } from "../motion.js";
import { settlePans } from "../pan.js";
import { offerPickedRule, watchRules } from "../rules/pieces.js";
import { showTimes } from "../times.js";
import { renewTip } from "../tips.js";
import { preparePanes, settlePanes } from "./panes.js";
import { renewSelection } from "./selection.js";
import { markOpenPanel } from "./side-panels.js";

const root = document.getElementById("table");

export function parseDrawing(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/** `decision` names the viewer's open decision, if any. With `travel`, pieces glide to their new places. */
export function showDrawing(drawing, { decision = "", travel = true }) {
  equipTargets(drawing);
  showTimes(drawing);
  offerPickedRule(drawing);
  preparePanes(drawing, decision);
  markOpenPanel(drawing);
  const change = () => {
    morph(root, drawing);
    settlePanes();
    renewTip();
  };
  if (travel) withTravel(root, change);
  else change();
  settlePans(root);
  settleTabStops(root);
  renewSelection();
}

/** Close the menu, and put the focus on its button. Returns whether it was open. */
export function closeMenu() {
  const menu = document.querySelector(".table-menu[open]");
  if (!menu) return false;
  menu.open = false;
  menu.querySelector("summary").focus();
  return true;
}

watchRules(root);
root.addEventListener("panechange", () => {
  settlePans(root);
  settleTabStops(root);
});
addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".table-menu")) menu.open &&= menu.contains(target);
});
