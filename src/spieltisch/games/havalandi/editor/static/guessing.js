// Suggests each hex's ground from a photo: that of the painted hex which looks most like it.

import { RADIUS, boundsOf, centreOf, ontoPhoto } from "./geometry.js";
import { isPavilion } from "./grid.js";

const SCALE = 0.5;
const SAMPLED = 0.76 * RADIUS * SCALE;
// Light falls unevenly on a board, so brightness counts for less than hue and pattern.
const BRIGHTNESS_WEIGHT = 0.25;
const CLOSE_CALL = 0.7;

/**
 * Each hex's two hues and brightness, as logarithms, which make shade a mere offset. `land` has their middle and
 * spread, which a printed flag hardly moves. `roof` has the outlying hues, which tell pavilions apart.
 */
function looksOf(grid, { picture, corners }) {
  const bounds = boundsOf(grid.size);
  const canvas = new OffscreenCanvas(Math.ceil(bounds.width * SCALE), Math.ceil(bounds.height * SCALE));
  const pen = canvas.getContext("2d");
  const ontoCanvas = new DOMMatrix().scale(SCALE).translate(-bounds.x, -bounds.y);
  pen.imageSmoothingQuality = "high";
  pen.setTransform(ontoCanvas.multiply(ontoPhoto(grid.size, corners).inverse()));
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);

  return grid.hexes.map((hex) => {
    const middle = ontoCanvas.transformPoint(centreOf(hex));
    const samples = [];
    for (let y = Math.ceil(middle.y - SAMPLED); y < middle.y + SAMPLED; y++) {
      for (let x = Math.ceil(middle.x - SAMPLED); x < middle.x + SAMPLED; x++) {
        if (Math.hypot(x - middle.x, y - middle.y) > SAMPLED) continue;
        const [red, green, blue] = [0, 1, 2].map((part) => Math.log(data[4 * (y * canvas.width + x) + part] + 12));
        samples.push([red - green, blue - green, (red + green + blue) / 3]);
      }
    }
    const sorted = [0, 1, 2].map((part) => Float64Array.from(samples, (sample) => sample[part]).sort());
    const at = (share) => sorted.map((values) => values[Math.floor(share * values.length)]);
    const [red, blue, brightness] = at(0.5);
    const spreads = at(0.7).map((high, part) => high - at(0.3)[part]);
    const extremes = [...at(0.1).slice(0, 2), ...at(0.9).slice(0, 2)];
    return { land: [red, blue, brightness * BRIGHTNESS_WEIGHT, ...spreads], roof: extremes };
  });
}

/** The ground of the example that is most alike. It is `doubtful` if one of another kind fits nearly as well. */
function likest(look, examples, kindOf) {
  const gapTo = (other) => Math.hypot(...look.map((value, part) => value - other[part]));
  const ranked = examples.map(([ground, other]) => ({ ground, gap: gapTo(other) }));
  const [best] = ranked.sort((one, other) => one.gap - other.gap);
  const rival = ranked.find(({ ground }) => kindOf(ground) !== kindOf(best.ground));
  return { ground: best.ground, doubtful: best.gap > CLOSE_CALL * (rival?.gap ?? Infinity) };
}

/** A ground for each of the `open` hexes, learnt from all others. */
export function guess(grid, photo, open) {
  const looks = looksOf(grid, photo);
  const painted = grid.hexes.filter((hex) => !open.includes(hex));
  const lands = painted.map((hex) => [grid.grounds[hex], looks[hex].land]);
  const roofs = painted.map((hex) => [grid.grounds[hex], looks[hex].roof]).filter(([ground]) => isPavilion(ground));
  return open.map((hex) => {
    const land = likest(looks[hex].land, lands, (ground) => isPavilion(ground) || ground);
    if (!isPavilion(land.ground)) return { hex, ...land };
    const roof = likest(looks[hex].roof, roofs, (ground) => ground);
    return { hex, ground: roof.ground, doubtful: land.doubtful || roof.doubtful };
  });
}
