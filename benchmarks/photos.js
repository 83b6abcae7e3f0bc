// How many hexes the board editor suggests rightly from generated photos, by the camera's tilt.
//
//     node benchmarks/photos.js [PHOTOS_IN_EACH_ROW]

import { argv } from "node:process";
import { PRINTS, SIZE, photograph, traced } from "../tests/games/havalandi/editor/photos.js";

const HEXES = (SIZE * (SIZE + 1)) / 2;
const count = Number(argv[2] ?? 20);

console.log("| Print | Tilt | Right, mean | Right, worst | Marked `?`, mean | Wrong and unmarked, in all | Fits not found |");
console.log("|---|---|---|---|---|---|---|");
for (const [name, print] of Object.entries(PRINTS)) {
  for (const tilt of [0, 10, 20, 30, 40]) {
    const results = Array.from({ length: count }, (_, photo) => traced(photograph(1000 * tilt + photo, tilt, print)));
    const total = (measure) => results.reduce((sum, result) => sum + measure(result), 0);
    const right = ({ wrong }) => HEXES - wrong.length;
    const cells = [
      name,
      `${tilt}°`,
      (total(right) / count).toFixed(1),
      Math.min(...results.map(right)),
      (total(({ doubtful }) => doubtful.length) / count).toFixed(1),
      total(({ wrong, doubtful }) => wrong.filter((hex) => !doubtful.includes(hex)).length),
      total(({ warned }) => Number(warned)),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
