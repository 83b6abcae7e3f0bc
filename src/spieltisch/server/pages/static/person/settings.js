// Keeps the person's settings the same on all their devices. Every page runs this before its own scripts.

import { IN_OUR_LANGUAGE } from "../api.js";
import { keysAfter, recall, remember } from "../memory.js";
import { ME, me } from "./me.js";

const PERSONAL = /^(name|hold|sound|language|setup\..*)$/;
/** The keys whose value here is newer than the server's. */
const UNSENT = "unsent";
const PAUSE_MS = 500;

let isPerson = me !== null;
let timer = 0;

async function send() {
  clearTimeout(timer);
  const values = () => Object.fromEntries(recall(UNSENT, []).map((key) => [key, recall(key)]));
  const sent = values();
  if (!isPerson || !Object.keys(sent).length) return;
  const { name, ...settings } = sent;
  const response = await fetch("/api/me", {
    method: "PATCH",
    headers: { ...IN_OUR_LANGUAGE, "Authorization": `Bearer ${ME}`, "Content-Type": "application/json" },
    body: JSON.stringify({ name: name || undefined, settings }),
    keepalive: true,
  }).catch(() => null);
  // What the server has refused, it would refuse again.
  if (!response || response.status >= 500) return;
  const changedSince = Object.entries(values()).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(sent[key]));
  remember(UNSENT, changedSince.map(([key]) => key));
}

function markUnsent(key) {
  remember(UNSENT, [...new Set([...recall(UNSENT, []), key])]);
  clearTimeout(timer);
  timer = setTimeout(send, PAUSE_MS);
}

const kept = { ...me?.settings, ...(me?.name && { name: me.name }) };
for (const [key, value] of Object.entries(kept)) {
  if (PERSONAL.test(key) && !recall(UNSENT, []).includes(key)) remember(key, value);
}

/** What this browser knew before it was a person. */
function offerOlderSettings() {
  for (const key of keysAfter("")) if (PERSONAL.test(key) && !(key in kept) && recall(key) !== "") markUnsent(key);
}

if (me) offerOlderSettings();

addEventListener("remember", ({ detail: { key, value } }) => {
  if (PERSONAL.test(key) && JSON.stringify(value) !== JSON.stringify(recall(key))) markUnsent(key);
});
addEventListener("adopted", () => {
  if (!isPerson) offerOlderSettings();
  isPerson = true;
  send();
});
addEventListener("pagehide", send);

const { lang } = document.documentElement;
if (new URLSearchParams(location.search).get("lang") === lang) remember("language", lang);
send();
