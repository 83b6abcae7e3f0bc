import js from "@eslint/js";
import globals from "globals";

// The scripts that were written before the project had ESLint, by folder below src/spieltisch.
// They are not linted. Add nothing to this list.
const OLDER_SCRIPTS = {
  "games/havalandi/editor/static": [
    "album.js",
    "brushes.js",
    "drawing.js",
    "editor.js",
    "fitting.js",
    "geometry.js",
    "grid.js",
    "guessing.js",
    "pointing.js",
    "problems.js",
    "report.js",
    "sides.js",
    "texts.js",
    "tracing.js",
    "typing.js",
    "view.js",
  ],
  "server/editors/static": [
    "components.js",
    "draft.js",
    "form.js",
    "gallery.js",
    "mistakes.js",
    "model.js",
    "page.js",
    "sheet.js",
    "things.js",
    "toolbar.js",
  ],
  "server/packs/static": [
    "packs.js",
    "workshop.js",
  ],
  "server/pages/static": [
    "announce.js",
    "api.js",
    "chime.js",
    "company.js",
    "drop.js",
    "ending.js",
    "keyboard.js",
    "learn.js",
    "live.js",
    "memory.js",
    "morph.js",
    "motion.js",
    "notices.js",
    "pan.js",
    "pointers.js",
    "seat.js",
    "setup.js",
    "start.js",
    "table.js",
    "tips.js",
  ],
  "server/records/static": [
    "address.js",
    "marks.js",
    "playon.js",
    "records.js",
    "replay.js",
    "review.js",
  ],
};

export const unlinted = Object.entries(OLDER_SCRIPTS).flatMap(([folder, names]) =>
  names.map((name) => `src/spieltisch/${folder}/${name}`),
);

export default [
  // Virtual environments and builds hold other projects' scripts, and copies of ours.
  { ignores: [".*/", "build/", "dist/", "**/site-packages/", ...unlinted] },
  js.configs.recommended,
  { languageOptions: { sourceType: "module", globals: globals.browser } },
];
