// Pan and zoom for a `data-pan` container: by pinch, drag, Ctrl and the wheel, or buttons.

import { TARGET } from "./keyboard.js";
import { centreOf } from "./motion.js";
import { placeTip } from "./tips.js";

const SMALLEST_TARGET = 32;
const NARROW_BOARD = 600;
const MOST_ZOOM = 4;
const ZOOM_STEP = 1.6;
const DRAG_THRESHOLD = 8;

const views = new WeakMap();

class View {
  x = 0;
  y = 0;
  scale = 1;
  cramped = false;
  dragged = false;
  pointers = new Map();

  constructor(frame) {
    this.frame = frame;
    this.controls = document.getElementById("pan-controls").content.firstElementChild.cloneNode(true);
    this.controls.addEventListener("click", ({ target }) => this.step(target.closest("button")?.dataset.panStep));
    const on = (type, listener, options) =>
      frame.addEventListener(type, (event) => frame.matches("[data-pan]") && listener.call(this, event), options);
    on("pointerdown", this.press);
    on("pointermove", this.drag);
    on("pointerup", this.release);
    on("pointercancel", this.release);
    on("click", this.swallowClickAfterDrag, true);
    on("wheel", this.wheel, { passive: false });
    on("focusin", ({ target }) => target.matches(":focus-visible") && this.bringIntoView([target]));
    new ResizeObserver(() => frame.matches("[data-pan]") && this.measure()).observe(frame);
  }

  get targets() {
    return [...this.frame.querySelectorAll(TARGET)];
  }

  measure() {
    const sizes = this.targets.map((target) => {
      const { width, height } = target.getBoundingClientRect();
      return Math.min(width, height) / this.scale;
    });
    // Between turns there is nothing to measure, and the buttons should not come and go.
    if (sizes.length) this.cramped = sizes.some((size) => size > 0 && size < SMALLEST_TARGET);
    if (this.controls.parentNode !== this.frame) this.frame.append(this.controls);
    this.apply();
  }

  apply() {
    const { clientWidth: width, clientHeight: height } = this.frame;
    this.x = Math.min(0, Math.max(this.x, width * (1 - this.scale)));
    this.y = Math.min(0, Math.max(this.y, height * (1 - this.scale)));
    const zoomed = this.scale > 1;
    const layers = [...this.frame.children].filter((child) => child !== this.controls);
    for (const layer of layers) layer.style.transform = "";
    if (zoomed) {
      const frame = this.frame.getBoundingClientRect();
      for (const layer of layers) {
        const { left, top } = layer.getBoundingClientRect();
        layer.style.transformOrigin = `${frame.left - left}px ${frame.top - top}px`;
        layer.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale})`;
      }
    }
    // The whole board lets a finger scroll the page. A zoomed one takes the drag itself.
    this.frame.style.touchAction = zoomed ? "none" : "pan-x pan-y";
    this.frame.style.cursor = zoomed ? "grab" : "";
    this.controls.hidden = !(zoomed || this.cramped || width < NARROW_BOARD);
    this.controls.classList.toggle("zoomed", zoomed);
    placeTip();
  }

  zoom(factor, at) {
    const { left, top } = this.frame.getBoundingClientRect();
    const scale = Math.min(MOST_ZOOM, Math.max(1, this.scale * factor));
    this.x = at.x - left - ((at.x - left - this.x) * scale) / this.scale;
    this.y = at.y - top - ((at.y - top - this.y) * scale) / this.scale;
    this.scale = scale < 1.01 ? 1 : scale;
    this.apply();
  }

  step(kind) {
    if (!kind) return;
    const fromWhole = this.scale === 1;
    this.zoom({ in: ZOOM_STEP, out: 1 / ZOOM_STEP, fit: 0 }[kind], centreOf(this.frame));
    if (fromWhole) this.centre(this.targets);
    if (this.scale === 1) this.controls.firstElementChild.focus({ preventScroll: true });
  }

  centre(elements) {
    if (!elements.length) return;
    const [middle, wanted] = [centreOf(this.frame), middleOf(elements.map(centreOf))];
    this.x += middle.x - wanted.x;
    this.y += middle.y - wanted.y;
    this.apply();
  }

  bringIntoView(elements) {
    const { left, top, right, bottom } = this.frame.getBoundingClientRect();
    const inView = (element) => {
      const box = element.getBoundingClientRect();
      return box.left >= left && box.right <= right && box.top >= top && box.bottom <= bottom;
    };
    if (this.scale > 1 && !elements.some(inView)) this.centre(elements.slice(0, 1));
  }

  press(event) {
    if (event.isPrimary) this.pointers.clear();
    if (!this.pointers.size) this.dragged = false;
    if (event.button === 0) this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from || !event.buttons || (this.pointers.size === 1 && this.scale === 1)) return;
    const to = { x: event.clientX, y: event.clientY };
    if (!this.dragged && distance(from, to) < DRAG_THRESHOLD) return;
    this.dragged = true;
    this.frame.setPointerCapture(event.pointerId);

    const before = [...this.pointers.values()];
    this.pointers.set(event.pointerId, to);
    const after = [...this.pointers.values()];
    const [was, is] = [middleOf(before), middleOf(after)];
    this.x += is.x - was.x;
    this.y += is.y - was.y;
    this.zoom(after.length > 1 ? distance(...after) / (distance(...before) || 1) : 1, is);
  }

  release(event) {
    this.pointers.delete(event.pointerId);
  }

  swallowClickAfterDrag(event) {
    if (this.dragged && event.detail) event.stopPropagation();
  }

  wheel(event) {
    if (!event.ctrlKey && this.scale === 1) return;
    event.preventDefault();
    if (event.ctrlKey) {
      const turn = Math.max(-30, Math.min(30, event.deltaY));
      this.zoom(Math.exp(-turn / 100), { x: event.clientX, y: event.clientY });
    } else {
      this.x -= event.deltaX;
      this.y -= event.deltaY;
      this.apply();
    }
  }
}

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function middleOf(points) {
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  return { x: middle(points.map(({ x }) => x)), y: middle(points.map(({ y }) => y)) };
}

/** After a drawing. A zoomed board moves on to the new targets if none of them is in sight. */
export function settlePans(root) {
  for (const frame of root.querySelectorAll("[data-pan]")) {
    if (!views.has(frame)) views.set(frame, new View(frame));
    const view = views.get(frame);
    view.measure();
    view.bringIntoView(view.targets);
  }
}

/** A zoomed board moves on until this piece is in sight. */
export function panTo(piece) {
  views.get(piece.closest("[data-pan]"))?.bringIntoView([piece]);
}
