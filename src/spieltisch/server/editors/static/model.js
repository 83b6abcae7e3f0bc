// What the form's model says about a pack: its things, their origins, and blank values. It knows no page.

const EACH = "*";
export const OWNER = "owner";

export const isObject = (value) => typeof value === "object" && value !== null;
export const addressOf = (place) => place.join("/");
export const within = (path, place) => place.every((part, at) => path[at] === part);
export const valueAt = (root, path) =>
  path.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);

/** `undefined` takes the key away. */
export function put(root, path, value) {
  const [holder, key] = [valueAt(root, path.slice(0, -1)), path.at(-1)];
  if (value === undefined) delete holder[key];
  else holder[key] = value;
}

export function same(one, other) {
  if (!isObject(one) || !isObject(other)) return one === other;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]));
}

function* matching(value, [part, ...rest], place = []) {
  if (part === undefined) return yield place;
  if (!isObject(value)) return;
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (part === EACH || part === key) yield* matching(inner, rest, [...place, key]);
  }
}

/** The place of the component that answers for `path`: the innermost that has a source. */
export function sourcePlace(pack, path) {
  return path.length === 0 || valueAt(pack, [...path, "source"]) ? path : sourcePlace(pack, path.slice(0, -1));
}

export const originOf = (pack, path) => valueAt(pack, [...sourcePlace(pack, path), "source"]);

export function markAsOwn(pack, path) {
  const place = sourcePlace(pack, path);
  if (place.length) put(pack, [...place, "source"], OWNER);
}

/** The value and all the objects within it that have a source. */
export function components(value) {
  if (!isObject(value)) return [];
  return [...(value.source ? [value] : []), ...Object.values(value).flatMap(components)];
}

export class Model {
  constructor({ root, shapes, sections, piles, effectPictures }) {
    Object.assign(this, { root, shapes, sections, piles, effectPictures });
    const nodes = Object.values(shapes).flatMap(({ fields }) => fields.map(({ node }) => node.item ?? node));
    /** The sections to whose things others refer. */
    this.referable = new Set(nodes.flatMap((node) => node.sections ?? []));
  }

  /** The fields of the thing at `place`, without those that hold other things. */
  ownFields(place) {
    return this.shapes[this.nodeAt(place).shape].fields.filter(({ key }) => !this.holdsThings([...place, key]));
  }

  things(pack) {
    return this.sections.flatMap((section) => {
      const places = section.places.flatMap((pattern) => [...matching(pack, pattern)]);
      // A board's front and back are two patterns, but belong side by side.
      const holders = [...new Set(places.map((place) => addressOf(place.slice(0, 2))))];
      const rank = (place) => holders.indexOf(addressOf(place.slice(0, 2)));
      if (section.places.length > 1) places.sort((one, other) => rank(one) - rank(other));
      return places.map((place) => ({ section, place, address: addressOf(place) }));
    });
  }

  /** Whether what lies at `path` is made of things that have forms of their own. */
  holdsThings(path) {
    const leadsTo = (pattern) => pattern.length >= path.length && path.every((part, at) => [part, EACH].includes(pattern[at]));
    return this.sections.some((section) => section.places.some(leadsTo));
  }

  /** Each step of a path, as its node and, in a shape, its field. It stops where the model knows no more. */
  steps(path) {
    const steps = [];
    let node = { type: "shape", shape: this.root };
    for (const key of path) {
      const field = node.type === "shape" ? this.shapes[node.shape].fields.find((each) => each.key === key) : null;
      const holder = node;
      if (!(node = field?.node ?? node.item)) break;
      steps.push({ key, node, field, holder });
    }
    return steps;
  }

  nodeAt(path) {
    return this.steps(path).at(-1).node;
  }

  effectOf(shape, value) {
    return shape.effects.find((effect) => (shape.effectKey ? value[shape.effectKey] === effect.value : effect.value in value));
  }

  /** The fields of an effect, narrowed to what it takes. */
  fieldsOf(shape, effect) {
    return shape.fields.flatMap((field) => {
      if (!Object.hasOwn(effect.takes, field.key)) return [];
      const allowed = effect.takes[field.key];
      const choices = allowed?.map((word) => field.node.choices.find((choice) => choice.value === word));
      const ruledOut = allowed && field.default !== null && !allowed.includes(field.default);
      const required = field.required || field.key === effect.value || Boolean(ruledOut);
      return [{ ...field, required, node: choices ? { ...field.node, choices } : field.node }];
    });
  }

  /** Another effect in the place of `old`, with what it can keep of it. */
  effect(shape, name, old = {}) {
    const value = shape.effectKey ? { [shape.effectKey]: name } : {};
    const oldName = this.effectOf(shape, old)?.value;
    for (const field of this.fieldsOf(shape, shape.effects.find((effect) => effect.value === name))) {
      const oldKey = field.key === name ? oldName : field.key;
      const alike = shape.fields.find((each) => each.key === oldKey)?.node.type === field.node.type;
      if (alike && oldKey in old && !flaw(field.node, old[oldKey])) value[field.key] = old[oldKey];
      else if (field.required) value[field.key] = this.blank(field.node, field.only);
    }
    return value;
  }

  /** The least that a node takes. `only` names the effects that are allowed. */
  blank(node, only = null) {
    if (node.type === "shape") return this.#blankShape(this.shapes[node.shape], only);
    if (node.type === "list") return Array.from({ length: node.min }, () => this.blank(node.item, only));
    if (node.type === "number") return Math.max(node.min ?? 0, 0);
    if (node.type === "choice") return node.choices[0].value;
    return { yes: true, flag: false, table: {} }[node.type] ?? "";
  }

  #blankShape(shape, only) {
    if (shape.effects) return this.effect(shape, only?.[0] ?? shape.effects[0].value);
    const required = shape.fields.filter((field) => field.required);
    const value = Object.fromEntries(required.map((field) => [field.key, this.blank(field.node, field.only)]));
    return shape.sourced ? { source: OWNER, ...value } : value;
  }
}

/** What is plainly wrong with a single value, as the name of a text. The server finds the rest. */
export function flaw(node, value) {
  if (value === "") return "empty";
  if (node.type === "choice") return node.choices.some((choice) => choice.value === value) ? null : "empty";
  if (node.type !== "number") return null;
  return Number.isInteger(value) && value >= (node.min ?? value) && value <= (node.max ?? value) ? null : "range";
}
