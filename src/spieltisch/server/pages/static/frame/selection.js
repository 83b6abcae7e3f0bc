// The rule for touch: a tap on a piece selects it and shows what it does, and only a button makes the move.
// Buttons act at once. So does a piece with `data-pick`, which is itself a selection and makes no move.

import { isDrawn, point } from "../pointers.js";
import { rulesCoverStage, showRule } from "../rules/panel.js";
import { pieceAt, ruleOf } from "../rules/pieces.js";
import { hideTip, pinTip } from "../tips.js";
import { openPanel } from "./side-panels.js";

const GAP = 8;
const NARROWEST_TIP = 180;

const byId = (id) => document.getElementById(id);
const [root, sheet, text, confirmButton, tip] = ["table", "selection", "selection-text", "confirm", "tip"].map(byId);

/** The selected piece, with the moves that it offered when it was tapped. */
let selected = null;
let touching = false;

const movesOf = (piece) => (piece.ariaDisabled === "true" ? undefined : piece.dataset.moves);

/** Returns whether anything was selected. */
export function deselect() {
  if (!selected) return false;
  selected.piece.classList.remove("selected");
  selected = null;
  sheet.hidden = true;
  point([], "selection");
  hideTip();
  root.dispatchEvent(new CustomEvent("pieceselect"));
  return true;
}

function select(piece, rule) {
  deselect();
  selected = { piece, moves: movesOf(piece), rule };
  piece.classList.add("selected");
  point([{ element: piece, kind: "selected" }], "selection");
  pinTip(piece);
  byId("selection-rule").hidden = !rule;
  byId("tip-rule").hidden = !rule || Boolean(selected.moves);
  tip.hidden &&= byId("tip-rule").hidden;
  if (selected.moves) {
    text.textContent = piece.dataset.tip || piece.ariaLabel || piece.innerText || "";
    confirmButton.textContent = piece.dataset.confirm || confirmButton.dataset.usual;
    sheet.hidden = false;
    const isCut = cutToWholeLines();
    // The tip would only repeat the words and cover the board.
    if (!piece.dataset.zoom && !isCut) tip.hidden = true;
  }
  tip.hidden ||= rulesCoverStage();
  placeBeside(piece);
  root.dispatchEvent(new CustomEvent("pieceselect"));
}

/** End a text that is too long for the sheet after its last whole line. Returns whether it was too long. */
function cutToWholeLines() {
  text.classList.remove("cut");
  const isCut = text.scrollHeight > text.clientHeight + 1;
  const lines = Math.floor((text.clientHeight + 1) / parseFloat(getComputedStyle(text).lineHeight));
  text.style.setProperty("--lines", Math.max(1, lines));
  return text.classList.toggle("cut", isCut);
}

/** Put the tip on the side of the piece where most of it fits, inside the stage so that the buttons stay free. */
function placeBeside(piece) {
  if (tip.hidden) return;
  const [box, stage] = [piece, byId("stage")].map((element) => element.getBoundingClientRect());
  const within = { left: stage.left + GAP, top: stage.top + GAP, right: stage.right - GAP, bottom: stage.bottom - GAP };
  const rooms = [
    { ...within, bottom: box.top - GAP },
    { ...within, top: Math.max(within.top, box.bottom + GAP) },
    { ...within, left: box.right + GAP },
    { ...within, right: box.left - GAP },
  ].map((room) => ({ ...room, width: room.right - room.left, height: room.bottom - room.top }));
  tip.style.maxWidth = tip.style.maxHeight = "";
  const { offsetWidth: width, offsetHeight: height } = tip;
  const fitting = (room) => (room.width < Math.min(width, NARROWEST_TIP) ? 0 : Math.min(room.width, width) * Math.min(room.height, height));
  const room = rooms.reduce((best, other) => (fitting(other) > fitting(best) ? other : best));
  tip.style.maxWidth = `${Math.min(room.width, width + 1)}px`;
  tip.style.maxHeight = `${room.height}px`;
  const centred = (middle, size, from, to) => Math.round(Math.max(from, Math.min(middle - size / 2, to - size)));
  const x = centred(box.left + box.width / 2, tip.offsetWidth, room.left, room.right);
  const y = centred(box.top + box.height / 2, tip.offsetHeight, room.top, room.bottom);
  tip.style.translate = `${x}px ${y}px`;
}

/** After a drawing. A piece that has gone, or that now offers other moves, must be tapped again. */
export function renewSelection() {
  if (!selected) return;
  const { piece, moves, rule } = selected;
  if (piece.isConnected && isDrawn(piece) && movesOf(piece) === moves) select(piece, ruleOf(piece) ?? rule);
  else deselect();
}

/** Returns whether this click was a finger's tap that selects a piece, and so must not act. */
export function selectsInstead({ target, detail }) {
  if (!touching || !detail || target.closest("#selection, #rules")) return false;
  const acting = target.closest("button, [data-moves], [data-pick]");
  const actsAtOnce = acting && !acting.matches("[data-later], :not(button)[data-moves]");
  const piece = actsAtOnce ? null : (acting ?? pieceAt(target));
  // A second tap never makes the move, since it may be the rest of a double tap.
  if (!piece || (piece === selected?.piece && !selected.moves)) deselect();
  else select(piece, ruleOf(piece, target));
  return Boolean(piece);
}

/** `activate` gets the selected piece once the player confirms. */
export function watchSelection(activate) {
  // Not every browser says on a click what made it.
  addEventListener("pointerdown", ({ pointerType, target }) => {
    touching = pointerType !== "mouse";
    if (!sheet.contains(target) && !tip.contains(target) && !(touching && root.contains(target))) deselect();
  }, true);
  confirmButton.addEventListener("click", () => {
    const { piece } = selected;
    deselect();
    if (rulesCoverStage()) openPanel(null);
    activate(piece);
  });
  byId("deselect").addEventListener("click", deselect);
  byId("selection-rule").addEventListener("click", () => showRule(selected.rule, selected.piece));
  tip.addEventListener("click", ({ target }) => {
    if (!selected) return;
    const { piece, moves } = selected;
    const rule = target.closest("#tip-rule") ? selected.rule : target.closest("svg[data-rule], svg [data-rule]")?.dataset.rule;
    if (moves) tip.hidden = true;
    else deselect();
    if (rule) showRule(rule, piece);
  });
  root.addEventListener("panechange", renewSelection);
  addEventListener("resize", renewSelection);
}
