// A seat's link that a player or the host opens. It changes their seat only if they say so.

import { ask } from "../api.js";
import { complain, tellUnseated } from "../notices.js";
import { dropLink, id, offered, token } from "../seat.js";
import { ME } from "./me.js";

const FORBIDDEN = 403;

const dialog = document.getElementById("offer");
const claim = (link, sure) => ask(`/api/tables/${id}/claim`, { token: ME, body: { token: link, sure } });

function reloadAs(borrowed) {
  history.replaceState({ borrowed }, "", location.pathname);
  location.reload();
}

export async function playHere(link) {
  const { outcome } = await claim(link, true);
  reloadAs(outcome === "borrowed" ? link : undefined);
}

function askAbout(seats) {
  const names = JSON.parse(dialog.dataset.names);
  const called = new Intl.ListFormat(document.documentElement.lang).format(seats.map((seat) => names[seat]));
  for (const part of dialog.querySelectorAll("[data-text]")) part.textContent = part.dataset.text.replace("{}", () => called);
  dialog.addEventListener("close", () => (dialog.returnValue === "open" ? playHere(offered).catch(complain) : dropLink()));
  dialog.showModal();
}

/** Call it once the person holds what this browser had stored of the table. */
export async function settleOffer() {
  if (!offered) return;
  try {
    const { outcome, seats } = await claim(offered, false);
    if (outcome === "ask") askAbout(seats);
    else if (token === ME) dropLink();
    else reloadAs();
  } catch (refusal) {
    if (refusal.status !== FORBIDDEN) return complain(refusal);
    dropLink();
    if (!token) tellUnseated("invalid");
  }
}
