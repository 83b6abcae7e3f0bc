// Requests to the server.

import { rememberTable } from "./memory.js";
import { ME } from "./person/me.js";

const PATIENCE_MS = 20000;
const TOO_LARGE = 413;

/** With this header, the server words its refusals for a player, in the page's language. */
export const IN_OUR_LANGUAGE = { "Spieltisch-Language": document.documentElement.lang };

/** The server said no. Without a message, it could not be reached, though a proxy may have given a status. */
export class Refusal extends Error {
  constructor(status = 0, detail = "") {
    super(typeof detail === "string" ? detail : "");
    this.status = status;
  }
}

export async function ask(path, { token, body, method = body ? "POST" : "GET", minimal = false } = {}) {
  const headers = { ...IN_OUR_LANGUAGE };
  if (minimal) headers.Prefer = "return=minimal";
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      headers,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refusal(response?.ok ? 0 : response?.status);
  }
  if (!response.ok) throw new Refusal(response.status, answer?.detail);
  return answer;
}

export function showProblem(line, { status, message }) {
  const ours = status === TOO_LARGE ? line.dataset.tooLarge : line.dataset.unreachable;
  line.replaceChildren((status && message) || ours);
}

/** How the pages like a table to run. Each person's own setting for the hold follows when they sit down. */
export const TABLE_OPTIONS = { hold: true, auto_moves: true, hold_last_move: true };

export const HERE = "here";
let opening = false;

export const seatsToSend = (seats) => seats.map(({ open, ...seat }, at) => (seat.bot ? seat : { ...seat, name: seat.name || `Player ${at + 1}` }));

/** Make a table and go to it. People at the screen `HERE` play in this browser, and the others get links. */
export async function openTable(wish, problemLine) {
  if (opening) return;
  opening = true;
  problemLine.textContent = "";
  const seats = seatsToSend(wish.seats);
  try {
    const { game, options, hints, lesson, pack, rules, turn_seconds, listed, match, chance } = wish;
    const body = { game, options, seats, hints, lesson, pack, rules, turn_seconds, listed, match, chance, ...TABLE_OPTIONS };
    if (wish.seats.some((seat) => seat.open)) {
      body.seats = seats.map((seat, at) => (wish.seats[at].open ? { open: true } : { ...seat, mine: seat.screen === HERE }));
      const invitation = await ask("/api/invitations", { token: ME, body: { ...body, shuffle: wish.shuffle } });
      return location.assign(`/join/${invitation.id}`);
    }
    // The answer tells seats apart only by name and order, so the order is drawn here.
    if (wish.shuffle) shuffle(seats);
    const table = await ask("/api/tables", { body });
    // A lesson seats its learner where it likes.
    const mine = lesson ? table.seats.find((seat) => seat.token) : table.seats[seats.findIndex((seat) => seat.screen === HERE)];
    enterTable(table, mine?.token);
  } catch (refusal) {
    opening = false;
    showProblem(problemLine, refusal);
  }
}

/** Remember the tokens of a table that was just made, and go to it. `token` is the one that plays here, if any. */
export function enterTable(table, token, { replace = false } = {}) {
  const links = [...new Set(table.seats.map((seat) => seat.token))].filter((link) => link && link !== token);
  const facts = { tokens: token ? [token] : [], hostToken: table.host_token, links, inviting: links.length > 0 };
  const fragment = rememberTable(table.id, facts) ? "" : `#${[token ?? "", table.host_token, ...links].join("/")}`;
  location[replace ? "replace" : "assign"](`/tables/${table.id}${fragment}`);
}

function shuffle(items) {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(Math.random() * (at + 1));
    [items[at], items[other]] = [items[other], items[at]];
  }
}

// The back button may bring this page back with its variables as they were.
addEventListener("pageshow", () => {
  opening = false;
});
