// Gives a scene's rules their structure: ids, chapters that fold, and the links of the contents.
// It needs nothing from the markup but headings.

export const HEADING = "h1, h2, h3, h4";
const REFERRING = ["aria-labelledby", "aria-describedby", "for", "headers"];

export const create = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

/** The text nodes that a reader sees as words, which leaves out the lettering of pictures. */
export function textNodes(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest("svg, [aria-hidden]")) nodes.push(walker.currentNode);
  }
  return nodes;
}

export const wordsOf = (element) => textNodes(element).map((node) => node.data).join(" ").replace(/\s+/g, " ").trim();

/** Put `prefix` before each id in `text` and each reference to one, so that none clashes with the page around it. */
export function prefixIds(text, prefix) {
  const ids = new Set([...text.querySelectorAll("[id]")].map((element) => element.id));
  const renamed = (id) => (ids.has(id) ? prefix + id : id);
  for (const element of text.querySelectorAll("*")) {
    for (const attribute of element.attributes) {
      const { localName: name, value } = attribute;
      if (name === "id" || REFERRING.includes(name)) attribute.value = value.split(" ").map(renamed).join(" ");
      else if (name === "href" && value.startsWith("#")) attribute.value = `#${renamed(value.slice(1))}`;
      else if (value.includes("url(")) attribute.value = value.replace(/(url\(["']?#)([^"')]+)/g, (_, start, id) => start + renamed(id));
    }
  }
}

/** Wrap a heading and what follows it, up to the next chapter, into a `details`. */
function foldChapter(heading) {
  const [chapter, summary] = [create("details", { className: "rules-chapter" }), create("summary")];
  heading.replaceWith(chapter);
  summary.append(heading);
  chapter.append(summary);
  const startsChapter = (node) => node.matches?.(heading.tagName) || node.querySelector?.(heading.tagName);
  while (chapter.nextSibling && !startsChapter(chapter.nextSibling)) {
    const node = chapter.nextSibling;
    chapter.append(node);
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) chapter.appendChild(create("span")).append(node);
  }
  return chapter;
}

function linkTo(heading) {
  const item = create("li");
  item.append(create("a", { href: `#${heading.id}`, textContent: wordsOf(heading) }));
  return item;
}

/** Fold `text` into chapters, and list them with their sections in `contents`. Returns the chapters. */
export function outline(text, contents, prefix) {
  // Gradients and patterns stop working in a part that is folded or filtered away.
  for (const picture of text.querySelectorAll("svg")) {
    const onlyDefinitions = [...picture.children].every((child) => child.matches("defs, symbol"));
    if (onlyDefinitions && picture.firstChild) text.before(picture);
  }
  text.querySelectorAll(HEADING).forEach((heading, at) => (heading.id ||= `${prefix}heading-${at + 1}`));
  const level = [2, 3, 4].find((each) => text.querySelector(`h${each}`)) ?? 1;
  const chapters = [...text.querySelectorAll(`h${level}`)].map(foldChapter);
  for (const chapter of chapters) {
    const item = contents.appendChild(linkTo(chapter.querySelector(HEADING)));
    const sections = [...chapter.querySelectorAll(`h${level + 1}[id]`)];
    if (sections.length) item.appendChild(create("ul")).append(...sections.map(linkTo));
  }
  return chapters;
}
