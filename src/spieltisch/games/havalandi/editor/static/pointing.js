// Painting with a mouse, a pen or a finger. Two fingers, or the wheel, move and zoom the board.

import { Stroke, isFilling, reach } from "./brushes.js";
import { drawCursor } from "./drawing.js";
import { RADIUS, between, distance, hexUnder } from "./geometry.js";

/** `easel` has the `grid`, and can `preview` a stroke, `keep` it, or `redraw` without it. */
export function paintByPointer(svg, view, easel) {
  const pointers = new Map();
  let stroke = null;
  let last;

  function extend(event) {
    const point = view.pointOf(event);
    // A quick hand skips hexes between two events.
    const steps = Math.ceil(distance(last, point) / (RADIUS / 4)) || 1;
    const passed = Array.from({ length: steps }, (_, step) => hexUnder(stroke.grid, between(last, point, (step + 1) / steps)));
    const hexes = [...new Set(passed)].filter((hex) => hex !== null);
    last = point;
    if (hexes.length) easel.preview(stroke.cover(hexes));
  }

  function abandon() {
    if (stroke) easel.redraw();
    stroke = null;
  }

  function pinch(event) {
    const before = [...pointers.values()];
    pointers.set(event.pointerId, { x: event.x, y: event.y });
    const after = [...pointers.values()];
    const [was, is] = [before, after].map((points) => between(points[0], points.at(-1), 0.5));
    view.slide(is.x - was.x, is.y - was.y);
    if (after.length > 1) view.zoomBy(distance(...after) / (distance(...before) || 1), view.pointOf(is));
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, { x: event.x, y: event.y });
    svg.setPointerCapture(event.pointerId);
    if (pointers.size > 1) return abandon();
    last = view.pointOf(event);
    const hex = hexUnder(easel.grid, last);
    if (hex === null) return;
    stroke = new Stroke(easel.grid).cover(reach(easel.grid, hex));
    easel.preview(stroke);
  });

  svg.addEventListener("pointermove", (event) => {
    if (pointers.has(event.pointerId) && !stroke) return pinch(event);
    if (pointers.has(event.pointerId)) {
      pointers.set(event.pointerId, { x: event.x, y: event.y });
      if (!isFilling()) extend(event);
    }
    const hex = hexUnder(easel.grid, view.pointOf(event));
    if (event.pointerType !== "touch") drawCursor(hex === null ? [] : reach(easel.grid, hex));
  });

  svg.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (stroke) easel.keep(stroke);
    stroke = null;
  });

  svg.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    abandon();
  });

  svg.addEventListener("pointerleave", () => drawCursor([]));

  const wheel = (event) => {
    if (!event.ctrlKey && view.zoom === 1) return;
    event.preventDefault();
    if (event.ctrlKey) view.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), view.pointOf(event));
    else view.slide(-event.deltaX, -event.deltaY);
  };
  svg.addEventListener("wheel", wheel, { passive: false });
}
