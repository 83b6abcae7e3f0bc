// Which pieces of the played and the better turn get a ring, and which of them a label.

import { isDrawn, point, reveal } from "/static/pointers.js";

const labels = document.getElementById("marks").dataset;

/** `marks` holds the ids for `played` and `better`, or is null. */
export function showMarks(marks) {
  const rings = Object.entries(marks ?? {}).flatMap(([kind, ids]) => {
    const pieces = [...new Set(ids)].map((id) => document.getElementById(id)).filter((piece) => piece && isDrawn(piece));
    const other = kind === "played" ? marks.better : marks.played;
    // The label goes where the two turns differ.
    const labelled = pieces.find(({ id }) => !other.includes(id)) ?? pieces[0];
    return pieces.map((element) => ({
      element,
      kind: other.includes(element.id) ? `${kind} in-both` : kind,
      label: element === labelled ? labels[kind] : undefined,
    }));
  });
  point(rings);
}

export function bringMarksIntoSight(marks) {
  reveal([...(marks?.better ?? []), ...(marks?.played ?? [])].map((id) => document.getElementById(id)));
}
