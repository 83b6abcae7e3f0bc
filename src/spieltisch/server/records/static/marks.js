// Which pieces of the played and the better turn get a ring. The caption says which ring is which.

import { isDrawn, point, reveal } from "/static/pointers.js";
import { restTips } from "/static/tips.js";

/** `marks` holds the ids for `played` and `better`, each with the one for the bold ring first, or is null. */
export function showMarks(marks) {
  const rings = Object.entries(marks ?? {}).flatMap(([kind, ids]) => {
    const other = kind === "played" ? marks.better : marks.played;
    const pieces = ids.map((id) => document.getElementById(id)).filter((piece) => piece && isDrawn(piece));
    return pieces.map((element) => ({
      element,
      kind: [kind, element.id === ids[0] ? "main" : "", other.includes(element.id) ? "in-both" : ""].join(" "),
    }));
  });
  point(rings, "review");
}

export function bringMarksIntoSight(marks) {
  restTips();
  reveal([...(marks?.better ?? []), ...(marks?.played ?? [])].map((id) => document.getElementById(id)));
}
