// What a player can see of the table page. Playwright evaluates this file, which is one function.
() => {
  const SMALLEST_LETTER = 11;
  const SMALLEST_TARGET = 32;
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const name = (element) => element.id || `${element.closest("[id]")?.id} ${element.getAttribute("class") ?? element.localName}`;

  const SCREEN = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const NOTHING = { left: 0, top: 0, right: 0, bottom: 0 };
  const overlap = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const areaOf = ({ left, top, right, bottom }) => Math.max(0, right - left) * Math.max(0, bottom - top);

  const openings = new Map([[document.body, SCREEN]]);
  /** The part of the screen that this element and those around it let their contents show in. */
  function openingOf(element) {
    if (!openings.has(element)) openings.set(element, narrowedBy(element, openingOf(element.parentElement)));
    return openings.get(element);
  }

  function narrowedBy(element, opening) {
    // Asking for the style of an element that is not displayed makes the browser work it out, which is slow.
    if (!areaOf(opening)) return NOTHING;
    const { overflow, display, opacity } = getComputedStyle(element);
    if (opacity === "0" || display === "none") return NOTHING;
    if (overflow === "visible" || display === "contents" || element.ownerSVGElement) return opening;
    return overlap(opening, element.getBoundingClientRect());
  }

  /** How much of a box inside this element the screen and the element's frames let through, from 0 to 1. */
  function shareInView(element, box) {
    const area = areaOf(overlap(openingOf(element), box));
    return area && getComputedStyle(element).visibility !== "hidden" ? area / (box.width * box.height) : 0;
  }

  function isInSight(element) {
    const box = element.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return shareInView(element, box) > 0.8 && element.contains(onTop);
  }

  function scaleOf(element) {
    if (element.getScreenCTM) {
      const { a, b } = element.getScreenCTM();
      return Math.hypot(a, b);
    }
    const block = element.offsetWidth > 20 ? element : (element.offsetParent ?? element);
    const sizes = [block.getBoundingClientRect(), { width: block.offsetWidth, height: block.offsetHeight }];
    const [drawn, laidOut] = sizes.map(({ width, height }) => Math.hypot(width, height));
    // The laid-out sizes are rounded to whole pixels.
    return Math.abs(drawn - laidOut) < 1.5 ? 1 : drawn / laidOut || 1;
  }

  const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);

  /** The texts that a `use` element draws, which are not in the page themselves. */
  function usedTexts(use) {
    const source = document.getElementById(use.href.baseVal.slice(1));
    const viewBox = source?.viewBox?.baseVal;
    const fitted = viewBox?.width ? Math.min(use.width.baseVal.value / viewBox.width, use.height.baseVal.value / viewBox.height) : 1;
    const texts = source ? all("text", source) : [];
    if (!texts.length || shareInView(use, use.getBoundingClientRect()) < 0.5) return [];
    return texts.map((text) => [use, text.textContent, fontSize(text) * scaleOf(use) * (fitted || 1)]);
  }

  const range = document.createRange();
  function isTextInView(node) {
    if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) return false;
    range.selectNode(node);
    return shareInView(node.parentElement, range.getBoundingClientRect()) >= 0.5;
  }

  function textsInView() {
    const found = [];
    // Few of a picture's many groups hold a text, so it is quicker to ask about those texts alone.
    const mayShow = (element) => element.ownerSVGElement || areaOf(openingOf(element));
    function visit(element) {
      if (element.localName === "use") {
        if (element.closest("#table")) found.push(...usedTexts(element));
      } else if (element.firstChild && !element.matches("#log, .scene-art, title, defs") && mayShow(element)) {
        for (let node = element.firstChild; node; node = node.nextSibling) {
          if (node.nodeType === Node.ELEMENT_NODE) visit(node);
          else if (isTextInView(node)) found.push([element, node.data, fontSize(element) * scaleOf(element)]);
        }
      }
    }
    visit(document.body);
    // The log's words are left out, but not those on its pictures.
    found.push(...all("#log use").flatMap(usedTexts));
    return found.map(([element, text, size]) => ({ where: name(element), letters: text.replace(/\s/g, "").length, size }));
  }

  const choices = new Map();
  for (const target of all("#table :is([data-moves], [data-pick]):not(#side *)")) {
    const choice = target.dataset.moves ?? `pick ${target.dataset.pick}`;
    choices.set(choice, [...(choices.get(choice) ?? []), target]);
  }
  const isSmall = (target) => {
    const { width, height } = target.getBoundingClientRect();
    return width > 0 && Math.min(width, height) < SMALLEST_TARGET - 0.5;
  };
  const texts = textsInView();
  const smallTexts = texts.filter(({ size }) => size < SMALLEST_LETTER - 0.05);
  const count = (some) => some.reduce((sum, { letters }) => sum + letters, 0);
  const page = document.documentElement;
  return {
    scrolls: [page, document.body].some((each) => each.scrollHeight > innerHeight || each.scrollWidth > innerWidth),
    always_hidden: all("#prompt, #seats .mine, #purse > *").filter((part) => part.getClientRects().length && !isInSight(part)).map(name),
    hidden_choices: [...choices].filter(([, targets]) => !targets.some(isInSight)).map(([choice]) => choice),
    // A board's hexes are drawn in SVG and may be smaller, since a tap on one is confirmed.
    small_targets: [...choices.values()].flat().filter((target) => !target.ownerSVGElement && isSmall(target)).map(name),
    prompt: document.getElementById("prompt").innerText,
    letters: count(texts),
    small_letters: count(smallTexts),
    small_texts: smallTexts.map(({ where, size }) => `${where} ${size.toFixed(1)}px`),
  };
};
