// Pieces with `data-travel` glide from their old place to their new one.

const TRAVEL = { id: "travel", duration: 500, easing: "cubic-bezier(.3, 0, .2, 1)", composite: "add" };

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Run `change`, and animate whatever it moved. */
export function withTravel(root, change) {
  const pieces = () => [...root.querySelectorAll("[data-travel][id]")].filter((piece) => piece.getClientRects().length);
  const places = () => new Map(pieces().map((piece) => [piece.id, centreOf(piece)]));
  if (prefersStillness()) return change();

  const before = places();
  change();
  for (const piece of pieces()) {
    for (const animation of piece.getAnimations()) if (animation.id === TRAVEL.id) animation.cancel();
  }
  const after = places();
  const shiftOf = (piece) => {
    const [from, to] = [before.get(piece?.id), after.get(piece?.id)];
    return from && to ? { x: from.x - to.x, y: from.y - to.y } : null;
  };
  const journeys = pieces()
    .filter(shiftOf)
    .map((piece) => {
      // A piece on a travelling carrier is moved by it already.
      const own = shiftOf(piece);
      const carried = shiftOf(piece.parentElement.closest("[data-travel]")) ?? { x: 0, y: 0 };
      return [piece, inParentUnits(piece, own.x - carried.x, own.y - carried.y)];
    });
  for (const [piece, { x, y }] of journeys) {
    if (Math.hypot(x, y) > 0.5) piece.animate({ translate: [`${x}px ${y}px`, "0px 0px"] }, TRAVEL);
  }
}

/** `translate` counts in the parent's units, which a viewBox or a zoom makes differ from the screen's. */
function inParentUnits(piece, x, y) {
  const parent = piece.parentElement;
  if (piece.ownerSVGElement && parent.getScreenCTM) {
    const { a, b, c, d } = parent.getScreenCTM().inverse();
    return { x: a * x + c * y, y: b * x + d * y };
  }
  const scale = parent.getBoundingClientRect().width / parent.offsetWidth || 1;
  return { x: x / scale, y: y / scale };
}

/** A stage or a pane that is too large scrolls, so new targets may all lie out of sight. */
export function bringTargetsIntoSight(root) {
  const targets = [...root.querySelectorAll("#stage [data-moves]")].filter((target) => target.getClientRects().length);
  const { top, bottom } = root.querySelector("#stage").getBoundingClientRect();
  const isInSight = (target) => {
    const { y } = centreOf(target);
    return y > top && y < bottom;
  };
  if (targets.some(isInSight)) return;
  targets[0]?.scrollIntoView({ block: "center", behavior: prefersStillness() ? "auto" : "smooth" });
}

/** A page that has just loaded shows the position, not how it came about. */
export function skipAnimations(root) {
  for (const animation of root.getAnimations({ subtree: true })) {
    const ends = Number.isFinite(animation.effect.getComputedTiming().endTime);
    if (ends && !animation.effect.target.closest(".countdown")) animation.finish();
  }
}
