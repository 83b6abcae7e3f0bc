// Which part of the board is in sight.

import { RADIUS, boundsOf } from "./geometry.js";

const MOST_ZOOM = 4;

export class View {
  zoom = 1;

  /** `moved` is called whenever the board has moved on the screen. */
  constructor(svg, moved) {
    Object.assign(this, { svg, moved });
    new ResizeObserver(() => this.bounds && moved()).observe(svg.parentNode);
  }

  frame(size) {
    if (size === this.size) return;
    Object.assign(this, { size, bounds: boundsOf(size), zoom: 1 });
    this.show(this.bounds.x, this.bounds.y);
  }

  show(left, top) {
    const whole = this.bounds;
    const [width, height] = [whole.width / this.zoom, whole.height / this.zoom];
    const x = Math.min(Math.max(left, whole.x), whole.x + whole.width - width);
    const y = Math.min(Math.max(top, whole.y), whole.y + whole.height - height);
    this.box = { x, y, width, height };
    this.svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.moved();
  }

  /** From the screen to the drawing. */
  pointOf({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  /** `about` is a point of the drawing, which keeps its place. */
  zoomBy(factor, about = { x: this.box.x + this.box.width / 2, y: this.box.y + this.box.height * 0.7 }) {
    const before = this.zoom;
    this.zoom = Math.min(MOST_ZOOM, Math.max(1, before * factor));
    if (this.zoom < 1.01) this.zoom = 1;
    const shrink = before / this.zoom;
    this.show(about.x - (about.x - this.box.x) * shrink, about.y - (about.y - this.box.y) * shrink);
  }

  /** By pixels of the screen. */
  slide(right, down) {
    const scale = this.svg.getScreenCTM().a;
    this.show(this.box.x - right / scale, this.box.y - down / scale);
  }

  reveal({ x, y }) {
    const { box } = this;
    const near = (start, length, wanted) => Math.max(Math.min(start, wanted - 2 * RADIUS), wanted + 2 * RADIUS - length);
    if (this.zoom > 1) this.show(near(box.x, box.width, x), near(box.y, box.height, y));
  }
}
