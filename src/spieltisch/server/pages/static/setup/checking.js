// Has the server check the set-up form as it changes, and holds back the start while the game would refuse it.

import { ask } from "../api.js";
import { showEvenPoints } from "./handicap.js";

const line = document.getElementById("objection");
const start = document.getElementById("start");

let wanted = null;
let checking = null;

/** Check a request for a table. One check runs at a time, and only the answer to the latest is shown. */
export function check(request) {
  wanted = request;
  checking ??= checkLatest().finally(() => (checking = null));
}

async function checkLatest() {
  let body, answer;
  while (body !== wanted) {
    body = wanted;
    // Without an answer the start stays open, and says itself what is wrong with the connection.
    answer = await ask(`/games/${body.game}/check?lang=${document.documentElement.lang}`, { body }).catch(() => null);
  }
  showEvenPoints(answer?.even);
  const objection = answer?.objection ?? "";
  if (line.textContent !== objection) line.textContent = objection;
  start.setAttribute("aria-disabled", objection !== "");
}

export async function mayStart() {
  await checking;
  return line.textContent === "";
}
