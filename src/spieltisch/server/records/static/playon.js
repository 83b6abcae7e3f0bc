// The dialog that opens a new table from the position shown.

import { TABLE_OPTIONS, ask, enterTable, showProblem } from "/static/api.js";

/** `here` gives the position, and the seat to offer first. */
export function offerPlayOn(api, here) {
  const dialog = document.getElementById("play-on");
  const form = dialog.querySelector("form");
  const problem = document.getElementById("play-on-problem");
  let at = 0;
  let opening = false;

  document.getElementById("play-on-button").addEventListener("click", ({ currentTarget }) => {
    if (currentTarget.ariaDisabled === "true") return;
    const position = here();
    [at, opening] = [position.at, false];
    form.querySelector(`[name=seat][value="${position.seat}"]`)?.click();
    problem.replaceChildren();
    dialog.showModal();
  });

  form.addEventListener("submit", async (event) => {
    if (event.submitter?.value !== "open") return;
    event.preventDefault();
    if (opening) return;
    opening = true;
    const chosen = new FormData(form);
    const body = { at, seat: Number(chosen.get("seat")), bot: chosen.get("bot"), ...TABLE_OPTIONS };
    try {
      const table = await ask(`${api}/play-on?so_far=true`, { body });
      dialog.close();
      enterTable(table, table.seats[body.seat].token);
    } catch (refusal) {
      opening = false;
      showProblem(problem, refusal);
    }
  });
}
