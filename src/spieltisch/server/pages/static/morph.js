// Makes a part of the page equal to a new drawing, keeping every element whose id lives on.
// Focus, running transitions and scroll positions survive, and only new elements start their animations.

export function morph(root, drawing) {
  const known = new Map();
  for (const element of root.querySelectorAll("[id]")) known.set(element.id, element);
  morphChildren(root, drawing, known);
}

const isKept = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-keep");
const isAlike = (one, other) => one.nodeName === other.nodeName && one.namespaceURI === other.namespaceURI;

function morphChildren(parent, model, known) {
  // Dropping the leavers first spares their siblings a move, which would restart their animations.
  const staying = new Set([...model.children].map((child) => child.id));
  for (const child of [...parent.children]) {
    if (child.id && !staying.has(child.id)) child.remove();
  }

  let last = null;
  const next = () => (last ? last.nextSibling : parent.firstChild);
  for (const wanted of model.childNodes) {
    const node = wanted.id ? takeKnown(wanted, known) : takeUnnamed(wanted, next());
    if (node !== next()) place(parent, node, next());
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    } else if (node.isEqualNode(wanted)) {
      // Most of a table is as it was, and the browser sees that far faster than a walk does.
      for (const inner of node.querySelectorAll("[id]")) known.delete(inner.id);
    } else {
      copyAttributes(node, wanted);
      morphChildren(node, wanted, known);
    }
    last = node;
  }
  while (next()) {
    if (isKept(next())) last = next();
    else next().remove();
  }
}

function takeKnown(wanted, known) {
  const element = known.get(wanted.id);
  known.delete(wanted.id);
  return element && isAlike(element, wanted) ? element : document.importNode(wanted);
}

/** A node without an id reuses the next one of its kind, and drops the spacing before that. */
function takeUnnamed(wanted, candidate) {
  while (wanted.nodeType === Node.ELEMENT_NODE && candidate?.nodeType === Node.TEXT_NODE) {
    const text = candidate;
    candidate = text.nextSibling;
    text.remove();
  }
  const fits = candidate && !candidate.id && !isKept(candidate) && isAlike(candidate, wanted);
  return fits ? candidate : document.importNode(wanted);
}

function place(parent, node, before) {
  if (node.id) {
    while (before && before !== node && before.nodeType === Node.TEXT_NODE) {
      const text = before;
      before = text.nextSibling;
      text.remove();
    }
    if (before === node) return;
  }
  if (parent.moveBefore && node.isConnected) parent.moveBefore(node, before);
  else parent.insertBefore(node, before);
}

/** A drawing has no `style`: that attribute belongs to the page's scripts. So does a `details`' `open`. */
function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (name !== "style" && name !== "open" && !model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { namespaceURI, name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttributeNS(namespaceURI, name, value);
  }
}
