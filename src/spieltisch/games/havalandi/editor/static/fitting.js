// The dialog in which three handles are dragged onto the corner hexes of a photo.

import { cornerOf, ontoPhoto, shapeOf } from "./geometry.js";
import { Grid } from "./grid.js";
import { say } from "./texts.js";

const FLATTEST = 0.2;
const MAGNIFICATION = 2.5;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const part = (name) => document.getElementById(`hb-fit-${name}`);
const [dialog, canvas, lens] = ["dialog", "photo", "lens"].map(part);
const handles = [...dialog.querySelectorAll(".hb-handle")];

let picture, corners, size, finish;

function firstGuess({ width, height }) {
  const side = 0.8 * Math.min(width, height / 0.866);
  const at = (across, down) => ({ x: width / 2 + across * side, y: height / 2 + down * side });
  return [at(0, -0.433), at(-0.5, 0.433), at(0.5, 0.433)];
}

function drawNet(pen, lineWidth) {
  const net = new Path2D();
  for (const hex of new Grid(size).hexes) {
    for (let corner = 0; corner <= 6; corner++) {
      const { x, y } = cornerOf(hex, corner);
      net[corner ? "lineTo" : "moveTo"](x, y);
    }
  }
  const fitted = new Path2D();
  fitted.addPath(net, ontoPhoto(size, corners));
  for (const [strokeStyle, width] of [["#0009", 2.6], ["#fff", 1]]) {
    Object.assign(pen, { strokeStyle, lineWidth: width * lineWidth }).stroke(fitted);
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
  for (const [at, { x, y }] of corners.entries()) {
    Object.assign(handles[at].style, { left: `${x * scale}px`, top: `${y * scale}px` });
  }
  drawLens(corners[handles.indexOf(document.activeElement)], scale);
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

function move(at, x, y) {
  corners[at] = { x: Math.max(0, Math.min(picture.width, x)), y: Math.max(0, Math.min(picture.height, y)) };
  part("problem").textContent = "";
  draw();
}

for (const [at, handle] of handles.entries()) {
  let grip;
  handle.addEventListener("pointerdown", (event) => {
    grip = { x: event.x, y: event.y, corner: corners[at] };
    handle.setPointerCapture(event.pointerId);
    handle.focus();
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const scale = picture.width / canvas.getBoundingClientRect().width;
    move(at, grip.corner.x + (event.x - grip.x) * scale, grip.corner.y + (event.y - grip.y) * scale);
  });
  handle.addEventListener("keydown", (event) => {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    const [right, down] = NUDGES[event.key].map((way) => way * (event.shiftKey ? 20 : 1));
    move(at, corners[at].x + right, corners[at].y + down);
  });
  for (const type of ["focus", "blur"]) handle.addEventListener(type, () => dialog.open && draw());
}

part("turn").addEventListener("click", () => {
  corners = [corners[2], corners[0], corners[1]];
  draw();
});

part("size").addEventListener("change", ({ target }) => {
  size = Number(target.value);
  draw();
});

part("done").addEventListener("click", () => {
  const shape = shapeOf(corners);
  if (Math.abs(shape) < FLATTEST) return part("problem").replaceChildren(say("flatFit"));
  // No camera takes a mirror image, so left and right were mixed up.
  finish({ size, corners: shape < 0 ? [corners[0], corners[2], corners[1]] : corners });
  dialog.close();
});

part("cancel").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || finish(null));
new ResizeObserver(() => dialog.open && draw()).observe(part("room"));

/** Resolves to the board's `size` and where its top, left and right `corners` lie in the photo, or to null. */
export function fit(photo, rows) {
  picture = photo.picture;
  corners = [...(photo.corners ?? firstGuess(picture))];
  part("size").value = size = rows;
  part("problem").textContent = "";
  dialog.showModal();
  draw();
  return new Promise((resolve) => {
    finish = resolve;
  });
}
