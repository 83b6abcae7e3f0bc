// The page that switches turn notices on and off, and offers to install the site.

import { Refusal, showProblem } from "/static/api.js";
import { Push, isInstalled, obstacle } from "./push.js";

const byId = (id) => document.getElementById(id);
const result = byId("push-result");
let push = null;
let busy = false;

function show(state) {
  for (const line of document.querySelectorAll("[data-state]")) line.hidden = line.dataset.state !== state;
  const toggle = byId("push-switch");
  toggle.hidden = state !== "on" && state !== "off";
  toggle.textContent = toggle.dataset[state] ?? "";
  toggle.classList.toggle("primary", state === "off");
  byId("push-test").hidden = state !== "on";
}

/** Do one thing at a time. `work` resolves to the name of a text that tells how it went, if there is one. */
async function attempt(work) {
  if (busy) return;
  busy = true;
  byId("problem").replaceChildren();
  result.textContent = "";
  let fallback = "unknown";
  try {
    result.textContent = result.dataset[await work()] ?? "";
  } catch (failure) {
    if (failure instanceof Refusal) showProblem(byId("problem"), failure);
    else if (push) byId("problem").textContent = result.dataset.noService;
    else fallback = "unsupported";
  }
  busy = false;
  const loaded = push?.on ? "on" : "off";
  show(obstacle() ?? (push ? loaded : fallback));
}

const load = () =>
  attempt(async () => {
    if (!obstacle()) push = await Push.load();
  });

byId("push-switch").addEventListener("click", () =>
  attempt(async () => {
    if (push.on) await push.switchOff();
    else if (!(await push.switchOn()) && !obstacle()) return "unanswered";
  }),
);
byId("push-test").addEventListener("click", () => attempt(() => push.test()));
load();

function showInstalled(installed) {
  byId("installed").hidden = !installed;
  byId("installing").hidden = installed;
}

addEventListener("beforeinstallprompt", (offer) => {
  const button = byId("install");
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    offer.prompt();
  };
});
addEventListener("appinstalled", () => showInstalled(true));
showInstalled(isInstalled());
