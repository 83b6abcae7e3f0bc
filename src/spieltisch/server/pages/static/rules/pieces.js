// Which entry of the rules explains a piece, and the ways to it by mouse and keyboard.

import { TELLING, hideTip } from "../tips.js";
import { showRule } from "./panel.js";

const RULED = "[data-rule]";
const ACTING = "button, a, summary, [data-moves]:not([aria-disabled=true]), [data-pick], [data-action]";
const PIECE = `${TELLING}, [data-moves], [data-pick]`;

/** The outermost, since a card counts for more than an icon on it. */
function ruledAround(element, piece) {
  let outermost = null;
  for (let each = element; each && each !== piece; each = each.parentElement) {
    if (each.matches(RULED)) outermost = each;
  }
  return outermost;
}

/** The piece that `element` belongs to, if any. An icon with a rule counts as a piece if it lies on no other. */
export function pieceAt(element) {
  return element.closest("#rules") ? null : (element.closest(PIECE) ?? ruledAround(element, null));
}

/** The id of a piece's entry: its own, or else that of its enlargement or of its face. `element` is the part in question. */
export function ruleOf(piece, element = piece) {
  if (!piece) return undefined;
  const large = piece.dataset.zoom && document.getElementById(piece.dataset.zoom);
  const face = () => (piece.querySelector(PIECE) ? null : piece.querySelector(RULED));
  const ruled = piece.matches(RULED) ? piece : (large && (large.content ?? large).querySelector(RULED)) || ruledAround(element, piece) || face();
  return ruled?.dataset.rule;
}

function openRuleAt(event) {
  const piece = pieceAt(event.target);
  const rule = ruleOf(piece, event.target);
  if (!rule) return;
  event.preventDefault();
  hideTip();
  showRule(rule, piece);
}

export function watchRules(root) {
  let byMouse = false;
  addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);
  root.addEventListener("click", (event) => {
    // The second half of a double click lands on a piece that has just stopped being a target.
    if (byMouse && event.detail === 1 && !event.target.closest(ACTING)) openRuleAt(event);
  });
  root.addEventListener("contextmenu", openRuleAt);
  root.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "r" && !event.altKey && !event.ctrlKey && !event.metaKey) openRuleAt(event);
  });
}
