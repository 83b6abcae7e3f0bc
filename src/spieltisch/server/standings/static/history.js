// Remove a result that was entered from a score pad.

import { ask, showProblem } from "/static/api.js";
import { ME } from "/static/person/me.js";

const NOT_FOUND = 404;
const problem = document.getElementById("history-problem");

for (const button of document.querySelectorAll("[data-remove]")) {
  button.addEventListener("click", async () => {
    if (!confirm(problem.dataset.sure)) return;
    try {
      await ask(button.dataset.remove, { method: "DELETE", token: ME });
    } catch (refusal) {
      if (refusal.status !== NOT_FOUND) return showProblem(problem, refusal);
    }
    location.reload();
  });
}
