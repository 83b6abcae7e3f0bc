// The buttons that open a lesson, on the start page and the rules pages.

import { HERE, openTable } from "./api.js";
import { recall } from "./memory.js";

for (const button of document.querySelectorAll("[data-lesson]")) {
  button.addEventListener("click", () => {
    const { game, lesson } = button.dataset;
    openTable({ game, lesson, seats: [{ name: recall("name", ""), screen: HERE }] }, document.getElementById("problem"));
  });
}
