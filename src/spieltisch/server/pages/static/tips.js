// What a piece says on hover, focus or a first tap: its tip, its enlargement and its preview.

export const TELLING = "[data-tip], [data-zoom], [data-preview]";
const GAP = 8;
// A tip keeps clear of a preview, unless that would take it further than this from its piece.
const FURTHEST = 130;
// A hand on a mouse is never quite still.
const TREMBLE = 8;

const tip = document.getElementById("tip");
const [zoom, text] = tip.children;

let owner = null;
let tapped = false;
let previewed = [];
let mouse = { x: 0, y: 0 };
let restingAt = null;

export function hideTip() {
  for (const element of previewed) element.classList.remove("previewed");
  if (owner?.getAttribute("aria-describedby") === text.id) owner.removeAttribute("aria-describedby");
  [owner, tapped, previewed] = [null, false, []];
  tip.hidden = true;
  // An enlarged card may be a secret, which must not linger behind the curtain.
  zoom.replaceChildren();
  text.textContent = "";
}

/** No tip until the mouse moves on, since it would cover what the coach has just begun to show. */
export function restTips() {
  hideTip();
  restingAt = mouse;
}

function showTip(element, byTap = false) {
  hideTip();
  if (!element?.isConnected || !(byTap || element.matches(TELLING))) return;
  [owner, tapped] = [element, byTap];
  const { tip: words = "", preview = "", zoom: enlarged = "" } = element.dataset;
  previewed = preview.split(" ").map((id) => id && document.getElementById(id)).filter(Boolean);
  for (const piece of previewed) piece.classList.add("previewed");

  text.textContent = words;
  const source = enlarged && document.getElementById(enlarged);
  if (source) zoom.append(...(source.content ?? source).cloneNode(true).childNodes);
  for (const copy of zoom.querySelectorAll("[id]")) copy.removeAttribute("id");
  tip.classList.toggle("pinned", byTap);
  tip.style.maxWidth = tip.style.maxHeight = "";
  if (words && !element.hasAttribute("aria-describedby") && !element.ariaLabel?.includes(words)) {
    element.setAttribute("aria-describedby", text.id);
  }
  tip.hidden = !words && !source;
  placeTip();
}

export function placeTip() {
  if (tip.hidden || tapped) return;
  const piece = owner.getBoundingClientRect();
  const covered = [owner, ...previewed].map((element) => element.getBoundingClientRect()).filter((box) => box.height);
  const { offsetWidth: width, offsetHeight: height } = tip;
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
  const fits = (y) => y >= GAP && y + height <= clientHeight - GAP;

  const over = piece.top - GAP - height;
  const under = piece.bottom + GAP;
  const clearOver = Math.min(piece.top, ...covered.map((box) => box.top)) - GAP - height;
  const clearUnder = Math.max(piece.bottom, ...covered.map((box) => box.bottom)) + GAP;
  const clear = [[clearOver, over - clearOver], [clearUnder, clearUnder - under]]
    .filter(([, distance]) => distance <= FURTHEST)
    .sort((one, other) => one[1] - other[1])
    .map(([y]) => y);

  let x = piece.left + piece.width / 2 - width / 2;
  let y = [...clear, over, under].find(fits);
  if (y === undefined) {
    x = piece.right + GAP + width < clientWidth ? piece.right + GAP : piece.left - GAP - width;
    y = piece.top + piece.height / 2 - height / 2;
  }
  tip.style.translate = [within(x, clientWidth - width), within(y, clientHeight - height)]
    .map((value) => `${Math.round(value)}px`)
    .join(" ");
}

/** After a drawing, which may have changed or removed the piece whose tip shows. */
export function renewTip() {
  showTip(owner, tapped);
}

/** Show the tip of a tapped piece until it is hidden. The caller places it. */
export function pinTip(element) {
  showTip(element, true);
}

export function watchTips(root) {
  const hover = ({ pointerType, target, clientX: x, clientY: y }) => {
    if (pointerType === "touch" || tapped) return;
    if (restingAt && Math.hypot(x - restingAt.x, y - restingAt.y) < TREMBLE) return;
    restingAt = null;
    const element = root.contains(target) ? target.closest(TELLING) : null;
    if (element !== owner) showTip(element);
  };
  addEventListener("pointerover", hover);
  addEventListener("pointermove", (event) => {
    mouse = { x: event.clientX, y: event.clientY };
    if (restingAt) hover(event);
  });
  document.documentElement.addEventListener("mouseleave", () => tapped || hideTip());
  root.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible") && target !== owner) showTip(target.closest(TELLING));
  });
  root.addEventListener("focusout", ({ target }) => target === owner && !tapped && hideTip());
  addEventListener("scroll", placeTip, { capture: true, passive: true });
  addEventListener("resize", placeTip);
}
