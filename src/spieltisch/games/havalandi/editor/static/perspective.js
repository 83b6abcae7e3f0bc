// How the drawing of a board lies in a photo that was taken at a slant.
//
// A `fit` has the `corners` at which the top, left and right hexes lie in the photo, and a weight for each, which
// grows with that corner's distance from the camera. Equal `weights` mean a photo from straight above.

import { boundsOf, distance, pointAt } from "./geometry.js";

export const FROM_ABOVE = [1, 1, 1];

const twiceTheArea = (a, b, c) => (b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y);
const sum = (values) => values.reduce((total, value) => total + value);

export const drawnCorners = (size) => [pointAt(0, 0), pointAt(size - 1, 0), pointAt(size - 1, size - 1)];

/** The centre of the hex that is nearest to the middle of the board. */
export function drawnMiddle(size) {
  const row = Math.round((2 * (size - 1)) / 3);
  return pointAt(row, Math.floor(row / 2));
}

/** 1 for an equilateral triangle, 0 for a line, and negative for a mirror image. */
export function shapeOf(corners) {
  const longest = Math.max(...corners.map((corner, at) => distance(corner, corners.at(at - 1))));
  return twiceTheArea(...corners) / ((Math.sqrt(3) / 2) * longest ** 2 || 1);
}

/** A point's barycentric coordinates. All are positive inside the triangle. */
function sharesOf(point, corners) {
  return corners.map((_, at) => twiceTheArea(point, corners[(at + 1) % 3], corners[(at + 2) % 3]) / twiceTheArea(...corners));
}

/** The homography from the drawing to the photo, as the rows of its matrix, one after another. */
function matrixOf(size, { corners, weights }) {
  const [origin, across, down] = [{ x: 0, y: 0 }, { x: 1, y: 0 }, { x: 0, y: 1 }].map((point) => sharesOf(point, drawnCorners(size)));
  const row = (values) => {
    const at = (shares) => sum(shares.map((share, corner) => share * weights[corner] * values[corner]));
    return [at(across) - at(origin), at(down) - at(origin), at(origin)];
  };
  return [...row(corners.map(({ x }) => x)), ...row(corners.map(({ y }) => y)), ...row([1, 1, 1])];
}

/** The function that takes a point of the drawing to the photo. */
export function ontoPhoto(size, fit) {
  const [a, b, c, d, e, f, g, h, i] = matrixOf(size, fit);
  return ({ x, y }) => {
    const depth = g * x + h * y + i;
    return { x: (a * x + b * y + c) / depth, y: (d * x + e * y + f) / depth };
  };
}

/** The point of the drawing that a point of the photo shows. */
export function ontoDrawing(size, { corners, weights }, point) {
  const shares = sharesOf(point, corners).map((share, at) => share / weights[at]);
  const mean = (axis) => sum(drawnCorners(size).map((corner, at) => corner[axis] * shares[at])) / sum(shares);
  return { x: mean("x"), y: mean("y") };
}

/** The top, left, right and middle hexes in the photo. */
export const handlesOf = (size, fit) => [...fit.corners, ontoPhoto(size, fit)(drawnMiddle(size))];

/** The fit that has these handles, or null if the middle one is not between the others. */
export function fitOf(size, [top, left, right, middle]) {
  const corners = [top, left, right];
  const drawn = sharesOf(drawnMiddle(size), drawnCorners(size));
  const weights = sharesOf(middle, corners).map((share, at) => share / drawn[at]);
  return weights.every((weight) => weight > 0.1 && weight < Infinity) ? { corners, weights } : null;
}

/** The same fit, with the corners' roles exchanged. `order` has the corners that become top, left and right. */
export function reordered({ corners, weights }, order) {
  return { corners: order.map((at) => corners[at]), weights: order.map((at) => weights[at]) };
}

/**
 * The board as seen from above, with `scale` pixels to a unit of the drawing. Each is the mean of `samples` squared
 * points of the photo, and transparent beyond it. `pixels` and the result have RGBA `data`, like an `ImageData`.
 */
export function straightened(pixels, size, fit, scale, samples) {
  const bounds = boundsOf(size);
  const [width, height] = [Math.ceil(bounds.width * scale), Math.ceil(bounds.height * scale)];
  const data = new Uint8ClampedArray(4 * width * height);
  const [a, b, c, d, e, f, g, h, i] = matrixOf(size, fit);
  const { data: source, width: sourceWidth, height: sourceHeight } = pixels;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      let red = 0, green = 0, blue = 0, count = 0;
      for (let down = 0.5; down < samples; down++) {
        for (let across = 0.5; across < samples; across++) {
          const x = bounds.x + (column + across / samples) / scale;
          const y = bounds.y + (row + down / samples) / scale;
          const depth = g * x + h * y + i;
          const left = (a * x + b * y + c) / depth;
          const top = (d * x + e * y + f) / depth;
          if (!(depth > 0 && left >= 0 && top >= 0 && left < sourceWidth && top < sourceHeight)) continue;
          const from = 4 * ((top | 0) * sourceWidth + (left | 0));
          red += source[from];
          green += source[from + 1];
          blue += source[from + 2];
          count++;
        }
      }
      const to = 4 * (row * width + column);
      data[to] = red / count;
      data[to + 1] = green / count;
      data[to + 2] = blue / count;
      data[to + 3] = count ? 255 : 0;
    }
  }
  return { data, width, height, scale, bounds };
}
