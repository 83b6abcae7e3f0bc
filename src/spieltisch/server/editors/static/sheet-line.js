// The open thing's line above its form. Each follows the other.

import { draft } from "./draft.js";
import { Line, lineOf, listWords, putLine } from "./line.js";
import { markAsOwn, same } from "./model.js";
import { byId, model } from "./page.js";
import { valueOf } from "./things.js";

const WRITE_AFTER_MS = 150;

let thing = null;
let given = {};
let rebuildForm = null;
/** The thing's values when the line last agreed with them. */
let agreed = null;
let timer = 0;

function apply({ value, mistakes }, current = true) {
  if (!current || mistakes.length || !line.input.value.trim()) return;
  const changed = structuredClone(draft.pack);
  putLine(changed, thing.place, value);
  if (same(changed, draft.pack)) return;
  const change = (pack) => {
    putLine(pack, thing.place, value);
    markAsOwn(pack, thing.place);
    agreed = JSON.stringify(valueOf(thing));
  };
  draft.change(change, `line-${thing.address}`);
  rebuildForm();
}

const line = new Line("line", {
  context: () => ({ place: thing.place, given }),
  onread: apply,
  onenter(reading) {
    apply(reading);
    if (byId("next").hidden) return;
    location.hash = byId("next").hash;
  },
});
const refreshWords = listWords(byId("line-help"), () => thing?.section.name);

/** Bring the line up to date with a thing that was opened or has changed. */
export function showLine(chosen, rebuild) {
  const [value, moved] = [valueOf(chosen), chosen.address !== thing?.address];
  const text = JSON.stringify(value);
  [thing, rebuildForm] = [chosen, rebuild];
  if (!moved && text === agreed) return;
  agreed = text;
  // A line may leave out what the thing must have anyway, and its picture.
  const kept = model.ownFields(thing.place).filter(({ required, node }) => required && !["list", "flag"].includes(node.type));
  const keys = [...kept.map(({ key }) => key), "picture"].filter((key) => key in value && value[key]?.en !== "");
  given = structuredClone(Object.fromEntries(keys.map((key) => [key, value[key]])));
  if (moved) line.set("");
  refreshWords();
  clearTimeout(timer);
  const typed = line.input.value;
  const write = async () => {
    // The editor's own requests report a server that does not answer.
    const written = await lineOf(chosen.place, value).catch(() => null);
    if (thing.address !== chosen.address || agreed !== text || line.input.value !== typed) return;
    line.set(written ?? "");
    if (moved && document.activeElement === line.input) line.input.select();
  };
  timer = setTimeout(write, moved ? 0 : WRITE_AFTER_MS);
}

byId("line-form").onsubmit = (event) => {
  event.preventDefault();
  line.enter();
};
