// The photo under the board: choosing it, fitting it and looking at it. Each side has its own.

import { BadPhoto, forgetPhoto, keepPhoto, readPhoto, recallPhoto } from "./album.js";
import { fit } from "./fitting.js";
import { ontoPhoto } from "./geometry.js";
import { say } from "./texts.js";
import { isShortcut } from "./typing.js";

const part = (name) => document.getElementById(`hb-${name}`);
const [root, canvas, problem] = [document.getElementById("hb"), part("photo"), part("photo-problem")];

export class Tracing {
  photos = {};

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
    for (const side of sides) this.photos[side] ??= await recallPhoto(side);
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
    const { corners, size } = found;
    this.fitted(size, !photo.corners);
    await keepPhoto(side, { ...photo, corners }).catch(() => problem.replaceChildren(say("unkeptPhoto")));
    this.photos[side] = { ...photo, corners };
    this.changed();
    this.svg.scrollIntoView({ block: "nearest" });
  }

  async remove() {
    const { side } = this;
    // Without storage there is nothing to forget.
    await forgetPhoto(side).catch(() => {});
    this.photos[side] = null;
    this.changed();
    part("file").focus();
  }

  show(side, size) {
    if (side === this.side && size === this.size && this.photo === this.shown) return;
    Object.assign(this, { side, size });
    this.shown = this.photo;
    root.classList.toggle("hb-tracing", Boolean(this.photo));
    this.draw();
  }

  /** On a canvas, because the page may load no picture from a blob. */
  draw() {
    if (!this.photo) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const ontoCanvas = new DOMMatrix().scale(devicePixelRatio).translate(-left, -top).multiply(this.svg.getScreenCTM());
    const pen = canvas.getContext("2d");
    pen.setTransform(ontoCanvas.multiply(ontoPhoto(this.size, this.photo.corners).inverse()));
    pen.drawImage(this.photo.picture, 0, 0);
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
