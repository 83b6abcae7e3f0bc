// What a player can see of the table page. Playwright evaluates this file, which is one function.
() => {
  const SMALLEST_LETTER = 11;
  const SMALLEST_TARGET = 32;
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const name = (element) => element.id || `${element.closest("[id]")?.id} ${element.getAttribute("class") ?? element.localName}`;

  /** How much of a box inside this element the screen and the element's frames let through, from 0 to 1. */
  function shareInView(element, box) {
    let [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    let [right, bottom] = [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
    for (let outer = element; outer !== document.body; outer = outer.parentElement) {
      const { overflow, display, visibility, opacity } = getComputedStyle(outer);
      if ((outer === element && visibility === "hidden") || opacity === "0" || display === "none") return 0;
      if (overflow === "visible" || display === "contents" || outer.ownerSVGElement) continue;
      const edge = outer.getBoundingClientRect();
      [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
      [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
    }
    return (Math.max(0, right - left) * Math.max(0, bottom - top)) / (box.width * box.height) || 0;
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

  function textsInView() {
    const found = all("#table use").flatMap(usedTexts);
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let node; (node = walker.nextNode()); ) {
      const element = node.parentElement;
      if (!node.data.trim() || element.closest("#log, .scene-art, title, defs")) continue;
      range.selectNode(node);
      if (shareInView(element, range.getBoundingClientRect()) < 0.5) continue;
      found.push([element, node.data, fontSize(element) * scaleOf(element)]);
    }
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
    letters: count(texts),
    small_letters: count(smallTexts),
    small_texts: smallTexts.map(({ where, size }) => `${where} ${size.toFixed(1)}px`),
  };
};
