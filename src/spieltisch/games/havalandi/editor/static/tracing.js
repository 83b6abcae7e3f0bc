// The photo under the board: choosing it, fitting it and looking at it. Each side of each pack has its own.

import { draft } from "/editors/static/draft.js";
import { BadPhoto, followSaves, forgetPhoto, keepPhoto, noteSave, readPhoto, recallPhoto } from "./album.js";
import { fitsWell } from "./aligning.js";
import { fit } from "./fitting.js";
import { boundsOf } from "./geometry.js";
import { straightened } from "./perspective.js";
import { say } from "./texts.js";
import { isShortcut } from "./typing.js";

const STRAIGHTENED_WIDTH = 1200;

const part = (name) => document.getElementById(`hb-${name}`);
const [root, canvas, problem] = [document.getElementById("hb"), part("photo"), part("photo-problem")];

export class Tracing {
  photos = {};
  /** Whether the net misses the borders in the photo that is shown. */
  fitsBadly = false;

  /** `changed` is called when a photo has come, gone or moved. Before it, `fitted` hears the size and if the photo is new. */
  constructor(svg, { changed, fitted }) {
    Object.assign(this, { svg, changed, fitted });
    part("file").addEventListener("change", ({ target }) => {
      const [file] = target.files;
      target.value = "";
      if (file) this.take(file);
    });
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer.files.length) this.take(event.dataTransfer.files[0]);
    });
    part("refit").addEventListener("click", () => this.fit(this.photo));
    part("unphoto").addEventListener("click", () => this.remove());
    const opacity = () => root.style.setProperty("--hb-paint", part("opacity").value / 100);
    part("opacity").addEventListener("input", opacity);
    opacity();
    listenForPeeks();
  }

  get photo() {
    return this.photos[this.side];
  }

  async recall(sides) {
    draft.addEventListener("saved", ({ detail }) => {
      noteSave(detail);
      followSaves(sides);
    });
    await followSaves(sides);
    for (const side of sides) {
      const kept = await recallPhoto(draft.id, side);
      this.photos[side] ??= kept;
    }
    this.changed();
  }

  async take(file) {
    problem.textContent = "";
    try {
      await this.fit(await readPhoto(file));
    } catch (failure) {
      if (!(failure instanceof BadPhoto)) throw failure;
      problem.textContent = failure.message;
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  async fit(photo) {
    const { side } = this;
    const found = await fit(photo, this.size);
    if (!found) return;
    this.fitted(found.size, !photo.fit);
    await this.keep(side, { ...photo, fit: found.fit });
    this.changed();
    this.svg.scrollIntoView({ block: "nearest" });
  }

  async keep(side, photo) {
    await keepPhoto(draft.id, side, photo).catch(() => problem.replaceChildren(say("unkeptPhoto")));
    this.photos[side] = { ...photo, shared: false };
  }

  /** A photo that all packs share goes to the first that is traced from it. */
  claim() {
    if (this.photo.shared) this.keep(this.side, this.photo);
  }

  async remove() {
    const { side } = this;
    // Without storage there is nothing to forget.
    await forgetPhoto(draft.id, side, this.photo).catch(() => {});
    this.photos[side] = null;
    this.changed();
    part("file").focus();
  }

  show(side, size) {
    if (side === this.side && size === this.size && this.photo === this.shown) return;
    Object.assign(this, { side, size });
    this.shown = this.photo;
    root.classList.toggle("hb-tracing", Boolean(this.photo));
    this.fitsBadly = Boolean(this.photo) && !fitsWell(this.photo.pixels, size, this.photo.fit);
    if (this.photo) this.straighten();
    this.draw();
  }

  straighten() {
    const { pixels, fit } = this.photo;
    const { data, width, height, scale, bounds } = straightened(pixels, this.size, fit, STRAIGHTENED_WIDTH / boundsOf(this.size).width, 2);
    const picture = new OffscreenCanvas(width, height);
    picture.getContext("2d").putImageData(new ImageData(data, width, height), 0, 0);
    this.straight = { picture, place: [bounds.x, bounds.y, width / scale, height / scale] };
  }

  /** On a canvas, because the page may load no picture from a blob. */
  draw() {
    if (!this.shown) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const ontoCanvas = new DOMMatrix().scale(devicePixelRatio).translate(-left, -top).multiply(this.svg.getScreenCTM());
    const pen = canvas.getContext("2d");
    pen.setTransform(ontoCanvas);
    pen.drawImage(this.straight.picture, ...this.straight.place);
  }
}

/** The paint is hidden for as long as P, or the button, is held. */
function listenForPeeks() {
  const button = part("peek");
  const peek = (on) => root.classList.toggle("hb-peeking", on);
  const isPeek = ({ key, target }) => key?.toLowerCase() === "p" || (target === button && [" ", "Enter"].includes(key));
  document.addEventListener("keydown", (event) => isPeek(event) && isShortcut(event) && peek(true));
  document.addEventListener("keyup", (event) => isPeek(event) && peek(false));
  button.addEventListener("pointerdown", () => peek(true));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => peek(false));
}
