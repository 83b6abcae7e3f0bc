// Copies passages out of the game's rules, which the page holds without showing them.

import { HEADING } from "/static/rules/outline.js";

const template = document.getElementById("lookup-rules");
const rules = template.content;

/** Put the definitions that all pictures refer to into the page. */
export function showDefinitions() {
  template.before(...[...rules.querySelectorAll("svg:has(> defs:only-child)")]);
}

/** An element, or a heading with all up to the next heading. */
function nodesOf(element) {
  const nodes = [element];
  if (!element.matches(HEADING)) return nodes;
  for (let next = element.nextSibling; next && !next.matches?.(HEADING); next = next.nextSibling) nodes.push(next);
  return nodes;
}

/** The passage with this id inside copies of the elements around it, on which its styles depend. Null if there is none. */
export function passage(id) {
  const element = rules.getElementById(id);
  if (!element) return null;
  let copy = document.createDocumentFragment();
  copy.append(...nodesOf(element).map((node) => document.importNode(node, true)));
  for (let around = element.parentElement; around; around = around.parentElement) {
    const wrapper = document.importNode(around, false);
    wrapper.append(copy);
    copy = wrapper;
  }
  return copy;
}
