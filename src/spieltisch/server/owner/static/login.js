// The form for the club's password. It stands at the address that was asked for, so a reload leads there.

import { Refusal, ask, showProblem } from "/static/api.js";
import "./language-links.js";

const NOT_LOGGED_IN = 401;

const form = document.getElementById("login");
const field = document.getElementById("password");
const problem = document.getElementById("login-problem");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  problem.replaceChildren();
  try {
    await ask("/api/login", { body: { password: field.value } });
    // A browser that drops the cookie would only get this form again.
    await ask("/api/login");
    location.reload();
  } catch (refusal) {
    showProblem(problem, refusal.status === NOT_LOGGED_IN ? new Refusal(NOT_LOGGED_IN, form.dataset.noCookie) : refusal);
    field.select();
  }
});
