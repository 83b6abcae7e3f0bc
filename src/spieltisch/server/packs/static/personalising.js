// What the server cannot know about a list of packs: whose they are, where a draft was left, and the reader's time zone.

import { leadToLastPile } from "./last-pile.js";
import { ownsPack } from "./packs.js";

const language = document.documentElement.lang;
const dates = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, { dateStyle: "medium", timeStyle: "short" });

export function personalise() {
  for (const entry of document.querySelectorAll("[data-pack]")) {
    const mine = ownsPack(entry.dataset.pack);
    for (const part of entry.querySelectorAll("[data-mine]")) part.hidden = !mine;
    for (const part of entry.querySelectorAll("[data-theirs]")) part.hidden = mine;
  }
  for (const link of document.querySelectorAll("[data-go-on]")) leadToLastPile(link, link.dataset.goOn);
  for (const time of document.querySelectorAll("time[data-seconds]")) time.textContent = dates.format(time.dataset.seconds * 1000);
}

// The back button may bring a page back as it was before an editor saved.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
