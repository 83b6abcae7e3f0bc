// Puts the game's art into the table page. Its address names its content, so all tables share one cached copy.

import { id } from "../seat.js";

const RETRY_MS = 2000;
const GONE = 404;
const OUTDATED = 410;

const holder = document.querySelector(".scene-art");

/** Resolves once the art is in the page, however many attempts that takes, or the table is gone. */
export async function loadArt() {
  for (;;) {
    try {
      const response = await fetch(holder.dataset.art, { headers: { "Spieltisch-Table": id } });
      if (response.status === GONE) return;
      if (response.status === OUTDATED) location.reload();
      if (response.ok) return void (holder.innerHTML = await response.text());
    } catch {
      // The page says that it is offline when its socket fails too.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
