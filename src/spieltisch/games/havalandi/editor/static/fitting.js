// The dialog in which four handles are dragged onto the corner hexes and the middle hex of a photo.

import { aligned } from "./aligning.js";
import { cornerOf } from "./geometry.js";
import { Grid } from "./grid.js";
import { FROM_ABOVE, fitOf, handlesOf, ontoPhoto, reordered, shapeOf } from "./perspective.js";
import { say } from "./texts.js";

const FLATTEST = 0.2;
const MIDDLE = 3;
const ALIGN_AFTER_KEYS_MS = 400;
const MAGNIFICATION = 2.5;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const part = (name) => document.getElementById(`hb-fit-${name}`);
const [dialog, canvas, lens] = ["dialog", "photo", "lens"].map(part);
const handles = [...dialog.querySelectorAll(".hb-handle")];

let picture, pixels, placed, size, finish, aligning;
/** Until the middle handle is moved by hand, it follows the corners and the photo. */
let middleIsSet;

function firstGuess({ width, height }) {
  const side = 0.8 * Math.min(width, height / 0.866);
  const at = (across, down) => ({ x: width / 2 + across * side, y: height / 2 + down * side });
  return [at(0, -0.433), at(-0.5, 0.433), at(0.5, 0.433)];
}

function drawNet(pen, lineWidth) {
  const [net, place] = [new Path2D(), ontoPhoto(size, placed)];
  for (const hex of new Grid(size).hexes) {
    for (let corner = 0; corner <= 6; corner++) {
      const { x, y } = place(cornerOf(hex, corner));
      net[corner ? "lineTo" : "moveTo"](x, y);
    }
  }
  for (const [strokeStyle, width] of [["#0009", 2.6], ["#fff", 1]]) {
    Object.assign(pen, { strokeStyle, lineWidth: width * lineWidth }).stroke(net);
  }
}

function draw() {
  const room = part("room");
  const scale = Math.min(room.clientWidth / picture.width, room.clientHeight / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(canvas.width / picture.width, canvas.height / picture.height);
  pen.drawImage(picture, 0, 0);
  drawNet(pen, 1 / scale);
  const points = handlesOf(size, placed);
  for (const [at, { x, y }] of points.entries()) {
    Object.assign(handles[at].style, { left: `${x * scale}px`, top: `${y * scale}px` });
  }
  drawLens(points[handles.indexOf(document.activeElement)], scale);
}

/** The lens keeps to the far side from its handle, where no finger hides it. */
function drawLens(corner, scale) {
  lens.hidden = !corner;
  if (!corner) return;
  lens.classList.toggle("hb-right", corner.x < picture.width / 2);
  lens.width = lens.height = lens.clientWidth * devicePixelRatio;
  const [pen, larger] = [lens.getContext("2d"), scale * MAGNIFICATION * devicePixelRatio];
  pen.setTransform(larger, 0, 0, larger, lens.width / 2 - corner.x * larger, lens.height / 2 - corner.y * larger);
  pen.drawImage(picture, 0, 0);
  drawNet(pen, devicePixelRatio / larger);
  pen.resetTransform();
  pen.arc(lens.width / 2, lens.height / 2, 3 * devicePixelRatio, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: "#ffd84d", strokeStyle: "#000", lineWidth: devicePixelRatio }).fill();
  pen.stroke();
}

function warn(problem) {
  part("problem").textContent = problem ? say(problem) : "";
  part("anyway").hidden = problem !== "missedFit";
}

function change(fit) {
  placed = fit;
  warn(null);
  draw();
}

/** The middle handle cannot leave the triangle of the others. */
function move(at, x, y) {
  const points = handlesOf(size, placed);
  points[at] = { x: Math.max(0, Math.min(picture.width, x)), y: Math.max(0, Math.min(picture.height, y)) };
  middleIsSet ||= at === MIDDLE;
  change((middleIsSet && fitOf(size, points)) || { ...placed, corners: points.slice(0, MIDDLE) });
}

const isFlat = () => Math.abs(shapeOf(placed.corners)) < FLATTEST;

function findMiddle() {
  if (!dialog.open || middleIsSet || isFlat()) return;
  const found = aligned(pixels, size, placed);
  if (!found) return;
  placed = { ...placed, weights: found.weights };
  draw();
}

function accept(fit) {
  // No camera takes a mirror image, so left and right were mixed up.
  finish({ size, fit: shapeOf(fit.corners) < 0 ? reordered(fit, [0, 2, 1]) : fit });
  dialog.close();
}

for (const [at, handle] of handles.entries()) {
  let grip;
  handle.addEventListener("pointerdown", (event) => {
    grip = { x: event.x, y: event.y, corner: handlesOf(size, placed)[at] };
    handle.setPointerCapture(event.pointerId);
    handle.focus();
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const scale = picture.width / canvas.getBoundingClientRect().width;
    move(at, grip.corner.x + (event.x - grip.x) * scale, grip.corner.y + (event.y - grip.y) * scale);
  });
  handle.addEventListener("pointerup", findMiddle);
  handle.addEventListener("keydown", (event) => {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    const [right, down] = NUDGES[event.key].map((way) => way * (event.shiftKey ? 20 : 1));
    const { x, y } = handlesOf(size, placed)[at];
    move(at, x + right, y + down);
    clearTimeout(aligning);
    aligning = setTimeout(findMiddle, ALIGN_AFTER_KEYS_MS);
  });
  for (const type of ["focus", "blur"]) handle.addEventListener(type, () => dialog.open && draw());
}

part("turn").addEventListener("click", () => change(reordered(placed, [2, 0, 1])));

part("size").addEventListener("change", ({ target }) => {
  size = Number(target.value);
  change(placed);
  findMiddle();
});

part("done").addEventListener("click", () => {
  if (isFlat()) return warn("flatFit");
  const found = aligned(pixels, size, placed);
  if (found) accept(found);
  else warn("missedFit");
});

part("anyway").addEventListener("click", () => accept(placed));
part("cancel").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || finish(null));
new ResizeObserver(() => dialog.open && draw()).observe(part("room"));

/** Resolves to the board's `size` and its `fit` in the photo, or to null. */
export function fit(photo, rows) {
  ({ picture, pixels } = photo);
  placed = photo.fit ?? { corners: firstGuess(picture), weights: FROM_ABOVE };
  middleIsSet = false;
  part("size").value = size = rows;
  warn(null);
  dialog.showModal();
  draw();
  return new Promise((resolve) => {
    finish = resolve;
  });
}
