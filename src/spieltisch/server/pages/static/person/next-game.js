// The button that leads to the next game in which the person is to move.

import { ask } from "../api.js";
import { id } from "../seat.js";
import { ME, me } from "./me.js";

const FRESH_MS = 30000;

const button = document.getElementById("next-game");
let askedAt = -Infinity;

/** It asks seldom, since it is called with each drawing. */
export async function offerNextGame() {
  if (!me || document.hidden || performance.now() - askedAt < FRESH_MS) return;
  askedAt = performance.now();
  const waiting = await ask("/api/me/waiting", { token: ME }).catch(() => []);
  const count = waiting.filter((table) => table.id !== id).length;
  button.hidden = count === 0;
  button.querySelector("b").textContent = count;
}

document.addEventListener("visibilitychange", offerNextGame);
