// The panels beside the stage, such as the log. One is open at a time. On a small screen it covers the stage.
// A `.side-panel` is opened and closed by any button whose `data-panel` is its id.

import { recall, remember } from "../memory.js";

const compact = matchMedia("(orientation: portrait), (width < 1000px), (height < 560px)");
const { panel: usualPanel } = document.body.dataset;
const preference = `panel.${usualPanel}`;

/** On a wide screen the page's usual panel is open, unless the viewer has put it away. */
const restingPanel = () => (!compact.matches && recall(preference, true) ? usualPanel : null);

let open = restingPanel();

/** Mark the open panel below `parent`, which is the document or a drawing that has not entered it yet. */
export function markOpenPanel(parent) {
  for (const panel of parent.querySelectorAll(".side-panel")) panel.toggleAttribute("data-open", panel.id === open);
  for (const button of parent.querySelectorAll("button[data-panel][aria-expanded]")) {
    button.setAttribute("aria-expanded", button.dataset.panel === open);
  }
}

export function openPanel(id) {
  if (id === open) return;
  open = id;
  markOpenPanel(document);
  document.getElementById("table").dispatchEvent(new CustomEvent("panechange"));
}

/** Clear the stage for something that must be seen. A panel with `data-stays-open` is left to its reader. */
export function closeCoveringPanels() {
  if (compact.matches && !document.getElementById(open)?.hasAttribute("data-stays-open")) openPanel(null);
}

/** Close the open panel, unless it is the resting one. Returns whether there was one to close. */
export function closePanel() {
  if (open === restingPanel()) return false;
  const opener = document.querySelector(`button[data-panel="${open}"][aria-expanded]`);
  openPanel(restingPanel());
  opener?.focus();
  return true;
}

addEventListener("click", ({ target }) => {
  const id = target.closest("button[data-panel]")?.dataset.panel;
  if (!id) return;
  if (id === usualPanel && !compact.matches) remember(preference, id !== open);
  if (id === open) closePanel();
  else openPanel(id);
});
compact.addEventListener("change", () => openPanel(restingPanel()));
markOpenPanel(document);
