// The set-up page's choice of real dice and cards.

const form = document.getElementById("setup");
const choice = document.getElementById("real-table");
const note = document.getElementById("real-table-note");

export const isReal = () => Boolean(choice?.checked);

/** Everybody sits at one table, so there is no time limit. */
export function showRealTable() {
  if (!choice) return;
  note.hidden = !isReal();
  form.elements.turn.disabled = isReal();
}

/** A link can ask for it with `chance=entered`. That counts once, like the address's options. */
export function restoreRealTable(stored) {
  const address = new URL(location);
  if (choice) choice.checked = address.searchParams.get("chance") === "entered" || Boolean(stored);
  // The game can be started without scrolling down to a choice that is made already.
  if (isReal()) form.before(note);
  address.searchParams.delete("chance");
  history.replaceState(null, "", address);
}
