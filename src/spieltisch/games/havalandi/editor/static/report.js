// The state of a board in words: whom it seats, and what is amiss.

import { isPavilion, isSite } from "./grid.js";
import { shortages } from "./problems.js";
import { say } from "./texts.js";

const part = (name) => document.getElementById(`hb-${name}`);
let lastKinds;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function report(grid, problems, sitesNeeded) {
  const seat = ({ players, missing }) =>
    element(
      "li",
      missing ? "hb-short" : "",
      element("b", "", say("players", { players })),
      " ",
      missing ? say("missing", { count: missing }) : say("seated"),
    );
  part("seats").replaceChildren(...shortages(grid, sitesNeeded).map(seat));

  const lines = problems.map(({ blocking, text }) => element("li", blocking ? "hb-wrong" : "hb-odd", text));
  if (!problems.some(({ blocking, unsure }) => blocking || unsure)) lines.unshift(element("li", "hb-ready", say("ready")));
  part("problems").replaceChildren(...lines);

  const [sites, pavilions] = [isSite, isPavilion].map((test) => grid.where(test).length);
  part("counts").textContent = say("counts", { sites, pavilions, flags: grid.flags.size });

  // Counts change with every hex, so only a problem that comes or goes is read out.
  const kinds = problems.map(({ kind }) => kind).join();
  if (lastKinds !== undefined && kinds !== lastKinds) {
    part("announcer").textContent = lines.map((line) => line.textContent).join(" ");
  }
  lastKinds = kinds;
}
