// Writes dates and the time left for a turn, in the reader's language and time zone.

const SOON_SECONDS = 30;
const { lang } = document.documentElement;
const locale = lang === "en" ? "en-GB" : lang;
const DAY_AND_TIME = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };

function dateText(seconds) {
  const date = new Date(1000 * seconds);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(locale, { ...DAY_AND_TIME, year });
}

function durationText(seconds) {
  const [unit, length] = Object.entries(UNITS).find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  return Math.floor(seconds / length).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

function showTimeLeft(parent) {
  for (const each of parent.querySelectorAll("[data-until]")) {
    const seconds = Math.max(0, each.dataset.until - Date.now() / 1000);
    const text = durationText(seconds);
    if (each.textContent !== text) each.textContent = text;
    each.parentElement.classList.toggle("soon", seconds < SOON_SECONDS);
  }
}

/** Fill in each `time[data-seconds]` and each `[data-until]`. The latter then counts down by itself. */
export function showTimes(parent) {
  for (const time of parent.querySelectorAll("time[data-seconds]")) time.textContent = dateText(time.dataset.seconds);
  showTimeLeft(parent);
}

setInterval(() => showTimeLeft(document), 1000);
