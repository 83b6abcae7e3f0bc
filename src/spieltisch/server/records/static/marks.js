// Rings around the pieces of the played and the better turn. They lie above the scene, which knows nothing of them.

const layer = document.getElementById("marks");
const GAP = 3;
// Where both turns use a piece, one ring goes around the other.
const AROUND = 5;

let rings = [];
let frame = 0;

/** `marks` holds the ids for `played` and `better`, or is null. */
export function showMarks(marks) {
  rings = Object.entries(marks ?? {}).flatMap(([kind, ids]) => {
    const pieces = [...new Set(ids)].map((id) => document.getElementById(id)).filter((piece) => piece?.getClientRects().length);
    const other = kind === "played" ? marks.better : marks.played;
    // The label goes where the two turns differ.
    const labelled = pieces.find(({ id }) => !other.includes(id)) ?? pieces[0];
    return pieces.map((piece) => {
      const ring = Object.assign(document.createElement("div"), { className: `ring ${kind}` });
      ring.dataset.piece = piece.id;
      if (piece === labelled) {
        ring.append(Object.assign(document.createElement("b"), { className: `badge ${kind}`, textContent: layer.dataset[kind] }));
      }
      // Boxes around neighbouring hexes would overlap.
      const { width, height } = piece.getBoundingClientRect();
      const round = piece instanceof SVGElement && Math.abs(width - height) < 0.2 * Math.max(width, height);
      ring.classList.toggle("round", round);
      return { ring, piece, gap: (round ? -1 : GAP) + (kind === "played" && other.includes(piece.id) ? AROUND : 0) };
    });
  });
  layer.replaceChildren(...rings.map(({ ring }) => ring));
  cancelAnimationFrame(frame);
  if (rings.length) follow();
}

export function bringMarksIntoSight() {
  const first = layer.querySelector(".better:has(b)") ?? layer.firstElementChild;
  (first ?? document.getElementById("stage")).scrollIntoView({ block: first ? "center" : "start" });
}

/** Pieces glide, boards are panned and panels scroll, and no one event tells of them all. */
function follow() {
  const origin = layer.getBoundingClientRect();
  const boxes = rings.map(({ piece }) => [piece.getBoundingClientRect(), piece.closest("[data-pan]")?.getBoundingClientRect()]);
  rings.forEach(({ ring, gap }, index) => {
    const [{ left, top, width, height }, view] = boxes[index];
    const [x, y] = [left + width / 2, top + height / 2];
    ring.hidden = Boolean(view?.width) && (x < view.left || x > view.right || y < view.top || y > view.bottom);
    Object.assign(ring.style, {
      left: `${left - origin.left - gap}px`,
      top: `${top - origin.top - gap}px`,
      width: `${width + 2 * gap}px`,
      height: `${height + 2 * gap}px`,
    });
  });
  frame = requestAnimationFrame(follow);
}
