// The sum of a score pad, as the server has worked it out.

import { element, showDoubts } from "./form.js";

const [table, totals, winnersLine, doubtList] = ["sum", "totals", "winners", "doubts"].map((id) => document.getElementById(`pad-${id}`));

const row = (label, values, className = "") =>
  element("tr", { className }, element("th", { scope: "row" }, label), ...values.map((value) => element("td", {}, String(value))));

export function showSum({ rows, scores, places, winners, doubts }, seats) {
  const names = seats.map(({ name }) => name);
  const heads = [table.dataset.source, ...names].map((name) => element("th", { scope: "col" }, name));
  table.replaceChildren(
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...rows.map(({ label, points }) => row(label, points))),
    element("tfoot", {}, row(table.dataset.total, scores, "total"), row(table.dataset.place, places)),
  );
  totals.replaceChildren(...names.map((name, at) => element("span", {}, element("bdi", {}, name), " ", element("b", {}, String(scores[at])))));
  totals.classList.toggle("doubted", doubts.length > 0);
  const { one, many, tieBreak } = winnersLine.dataset;
  const level = scores.filter((score) => score === scores[winners[0]]).length > winners.length;
  const words = [winners.length > 1 ? many : one, winners.map((seat) => names[seat]).join(", "), level ? tieBreak : ""];
  winnersLine.textContent = winners.length ? words.join(" ").trim() : "";
  const link = ({ question, seat, text }) => element("a", { href: `#question-${question}` }, seat === null ? text : `${names[seat]}: ${text}`);
  doubtList.replaceChildren(...doubts.map((doubt) => element("li", {}, link(doubt))));
  showDoubts(doubts, seats);
  table.hidden = totals.hidden = false;
}

/** A sum that no longer fits the entries must not stay. */
export function hideSum() {
  table.hidden = totals.hidden = true;
  winnersLine.textContent = doubtList.textContent = "";
  showDoubts([], []);
}
