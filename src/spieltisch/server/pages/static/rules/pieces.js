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

/** The id of a piece's entry, when `element` is the part of it that was pointed at. */
export function ruleOf(piece, element = piece) {
  if (!piece) return undefined;
  const large = piece.dataset.zoom && document.getElementById(piece.dataset.zoom);
  const own = piece.matches(RULED) ? piece : null;
  const shown = large ? (own ?? (large.content ?? large).querySelector(RULED)) : (ruledAround(element, piece) ?? own);
  const face = () => [...piece.querySelectorAll(RULED)].find((each) => each.closest(PIECE) === piece);
  return (shown ?? face())?.dataset.rule;
}

/** A tap on a `data-pick` acts at once and shows no tip, so the prompt offers the rule of the picked piece. */
export function offerPickedRule(drawing) {
  if (!matchMedia("(any-pointer: coarse)").matches) return;
  const rule = ruleOf(drawing.querySelector(":is(#stage, #purse) [data-pick][aria-pressed=true]:is([data-rule], [data-zoom])"));
  if (!rule) return;
  const button = Object.assign(document.getElementById("selection-rule").cloneNode(true), { id: "picked-rule", hidden: false });
  button.classList.add("icon-first");
  button.value = rule;
  drawing.querySelector("#prompt-buttons")?.prepend(button);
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
    const offered = event.target.closest("#picked-rule");
    if (offered) return showRule(offered.value, offered);
    // The second half of a double click lands on a piece that has just stopped being a target.
    if (byMouse && event.detail === 1 && !event.target.closest(ACTING)) openRuleAt(event);
  });
  root.addEventListener("contextmenu", openRuleAt);
  root.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "r" && !event.altKey && !event.ctrlKey && !event.metaKey) openRuleAt(event);
  });
}
