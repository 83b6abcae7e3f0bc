// Requests to the server.

import { recall, rememberTable } from "./memory.js";

const PATIENCE_MS = 20000;

/** The server said no. Without a status, it could not be reached. */
export class Refusal extends Error {
  constructor(status = 0, detail = "") {
    super(typeof detail === "string" ? detail : "");
    this.status = status;
  }
}

export async function ask(path, { token, body } = {}) {
  const headers = {};
  if (token) headers.Authorization = `Bearer ${token}`;
  if (body) headers["Content-Type"] = "application/json";
  let response, answer;
  try {
    response = await fetch(path, {
      method: body ? "POST" : "GET",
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

export function showProblem(line, refusal) {
  // The server's own sentences are English.
  line.lang = refusal.message ? "en" : document.documentElement.lang;
  line.textContent = refusal.message || line.dataset.unreachable;
}

let opening = false;

/** Make a table whose people all sit at this screen, and go to it. */
export async function openTable(wish, problemLine) {
  if (opening) return;
  opening = true;
  problemLine.textContent = "";
  const seats = wish.seats.map((seat, at) =>
    seat.bot ? seat : { name: seat.name || `Player ${at + 1}`, screen: "here" },
  );
  try {
    const table = await ask("/api/tables", { body: { ...wish, seats, hold: recall("hold", true) } });
    const token = table.seats.find((seat) => seat.token)?.token;
    const stored = rememberTable(table.id, { token, hostToken: table.host_token });
    location.assign(`/tables/${table.id}${stored || !token ? "" : `#${token}`}`);
  } catch (refusal) {
    opening = false;
    showProblem(problemLine, refusal);
  }
}

// The back button may bring this page back with its variables as they were.
addEventListener("pageshow", () => {
  opening = false;
});
