// The start page: a game in one click.

import { HERE, openTable } from "./api.js";
import { recall } from "./memory.js";

for (const button of document.querySelectorAll("[data-open-table]")) {
  button.addEventListener("click", () => {
    const wish = JSON.parse(button.dataset.openTable);
    wish.seats[0] = { name: recall("name", ""), screen: HERE };
    openTable(wish, document.getElementById("problem"));
  });
}
