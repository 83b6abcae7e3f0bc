// The buttons that open a lesson, on the start page, the rules pages and at the end of the lesson before.

import { HERE, openTable } from "./api.js";
import { recall } from "./memory.js";

export function startLesson(button) {
  const { game, lesson } = button.dataset;
  openTable({ game, lesson, seats: [{ name: recall("name", ""), screen: HERE }] }, document.getElementById("problem"));
}

for (const button of document.querySelectorAll("[data-lesson]")) {
  button.addEventListener("click", () => startLesson(button));
}
