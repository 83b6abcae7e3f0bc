// Suggests each hex's ground from a photo: that of the painted hex which looks most like it, once the light is evened out.

import { RADIUS, centreOf, distance } from "./geometry.js";
import { isPavilion } from "./grid.js";

// Light falls unevenly on a board, so brightness counts for less than hue and pattern.
const BRIGHTNESS_WEIGHT = 0.12;
// How much each part of a look counts in telling terrains apart, and pavilions.
const LAND = { rim: 1, core: 0.6, spread: 0.5 };
const ROOF = { core: 1, low: 0.5, high: 0.5 };
const CLOSE_CALL = 0.65;
// A hex is like no example if its gap is this many times the usual one, and above the least gap that shows.
const UNLIKE = 4;
const LEAST_GAP = 0.2;
// Two examples of a ground that are further apart than shade can make them are two variants of it.
const VARIANT_GAP = 0.45;
const LIGHT_REACH = 2.5 * RADIUS;
const ROUNDS = 4;
// Only a guess that is clearer than this is learnt from.
const SURE = 0.45;

const minus = (colour, other) => colour.map((value, part) => value - other[part]);
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
const eachPart = (look, change) => Object.fromEntries(Object.entries(look).map(([name, colour]) => [name, change(colour, name)]));

function gapBetween(look, other, weights) {
  const gaps = Object.entries(weights).map(([name, weight]) => {
    const [red, blue, brightness] = minus(look[name], other[name]);
    return weight * Math.hypot(red, blue, brightness * BRIGHTNESS_WEIGHT);
  });
  return Math.hypot(...gaps);
}

/** The `variant` of the example that is most alike. The `closeness` nears 1 if one of another kind fits as well. */
function likest(look, examples, weights, kindOf) {
  const ranked = examples.map(([variant, other]) => ({ variant, gap: gapBetween(look, other, weights) }));
  const [best] = ranked.sort((one, other) => one.gap - other.gap);
  const rival = ranked.find(({ variant }) => kindOf(variant.ground) !== kindOf(best.variant.ground));
  return { ...best, closeness: best.gap / (rival?.gap ?? Infinity) };
}

function variantOf(look, examples) {
  const land = likest(look, examples, LAND, (ground) => isPavilion(ground) || ground);
  if (!isPavilion(land.variant.ground)) return land;
  const roof = likest(look, examples.filter(([{ ground }]) => isPavilion(ground)), ROOF, (ground) => ground);
  return { ...land, variant: roof.variant, closeness: Math.max(land.closeness, roof.closeness) };
}

/** The painted hexes, each with its `variant`: one of the ways in which its ground is printed. */
function sortedIntoVariants(grid, looks, hexes) {
  const variants = [];
  return hexes.map((hex) => {
    const own = { ground: grid.grounds[hex], look: looks[hex] };
    const variant = variants.find(({ ground, look }) => ground === own.ground && gapBetween(look, own.look, LAND) < VARIANT_GAP) ?? own;
    if (variant === own) variants.push(own);
    return { hex, variant };
  });
}

/** The median look of each variant among the `known` hexes. */
function typicalLooks(looks, known) {
  const variants = [...new Set(known.map(({ variant }) => variant))];
  return new Map(
    variants.map((variant) => {
      const members = known.filter((each) => each.variant === variant).map(({ hex }) => looks[hex]);
      return [variant, eachPart(members[0], (colour, name) => colour.map((_, part) => median(members.map((look) => look[name][part]))))];
    }),
  );
}

/** The looks without the tint of shade, which is how the hues of `known` hexes of one variant change with their brightness. */
function untinted(looks, known) {
  const typical = typicalLooks(looks, known);
  const offsets = known.map(({ hex, variant }) => minus(looks[hex].rim, typical.get(variant).rim));
  const withBrightness = (part) => offsets.reduce((total, offset) => total + offset[part] * offset[2], 0);
  // The addend keeps the tint small where the light is even, and so tells nothing about it.
  const [red, blue] = [0, 1].map((part) => withBrightness(part) / (withBrightness(2) + 0.2));
  return looks.map((look) => eachPart(look, (colour, name) => (name === "spread" ? colour : minus(colour, [red * colour[2], blue * colour[2], 0]))));
}

/** The looks in even light. The light on a hex is how the `known` hexes round it differ from what is typical of them. */
function evened(looks, known, typical) {
  const offsets = known.map(({ hex, variant }) => [centreOf(hex), minus(looks[hex].rim, typical.get(variant).rim), hex]);
  return looks.map((look, hex) => {
    const centre = centreOf(hex);
    // With few known hexes near, the light is taken to be the usual one.
    let [light, total] = [[0, 0, 0], 0.2];
    for (const [place, offset, other] of offsets) {
      const weight = other === hex ? 0 : Math.exp(-((distance(centre, place) / LIGHT_REACH) ** 2));
      [light, total] = [light.map((value, part) => value + weight * offset[part]), total + weight];
    }
    return eachPart(look, (colour, name) => (name === "spread" ? colour : minus(colour, light.map((value) => value / total))));
  });
}

/** A ground for each of the `open` hexes, learnt from the looks `seen` in all others. Each round also learns from the sure guesses of the last. */
export function guess(grid, seen, open) {
  const painted = sortedIntoVariants(grid, seen, grid.hexes.filter((hex) => !open.includes(hex)));
  let [looks, typical, guesses] = [seen, new Map(), []];
  for (let round = 0; round < ROUNDS; round++) {
    if (round) {
      const known = [...painted, ...guesses.filter(({ closeness }) => closeness < SURE)];
      const plain = untinted(seen, known);
      looks = evened(plain, known, typicalLooks(plain, known));
      typical = typicalLooks(looks, known);
    }
    const examples = [...painted.map(({ hex, variant }) => [variant, looks[hex]]), ...typical];
    guesses = open.map((hex) => ({ hex, ...variantOf(looks[hex], examples) }));
  }
  const widestGap = Math.max(LEAST_GAP, UNLIKE * median(guesses.map(({ gap }) => gap)));
  return guesses.map(({ hex, variant: { ground }, gap, closeness }) => ({ hex, ground, doubtful: closeness > CLOSE_CALL || gap > widestGap }));
}
