// Photos of the board: read from a file, and kept in this browser alone. Nothing here makes a request.

import { recall, remember } from "/static/memory.js";
import { FROM_ABOVE } from "./perspective.js";
import { say } from "./texts.js";

const MOST_MEGABYTES = 40;
const MOST_MEGAPIXELS = 120;
const SHORTEST_EDGE = 100;
const KEPT_EDGE = 2000;
const STORE = "photos";
const SAVES = "havalandi.photoSaves";

export class BadPhoto extends Error {}

/** The picture in a file, upright, and no larger than tracing needs. */
export async function readPhoto(file) {
  const { name } = file;
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new BadPhoto(say("heavyPhoto", { name, limit: MOST_MEGABYTES }));
  const picture = await createImageBitmap(file).catch(() => {
    throw new BadPhoto(say("noPhoto", { name }));
  });
  try {
    const { width, height } = picture;
    if (width * height > MOST_MEGAPIXELS * 1e6) throw new BadPhoto(say("vastPhoto", { name, limit: MOST_MEGAPIXELS }));
    if (Math.min(width, height) < SHORTEST_EDGE) throw new BadPhoto(say("tinyPhoto", { name, limit: SHORTEST_EDGE }));
    const scale = Math.min(1, KEPT_EDGE / Math.max(width, height));
    const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    const pen = canvas.getContext("2d");
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    // Bytes, because private windows of some browsers store no blobs.
    const bytes = await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 })).arrayBuffer();
    return await opened(bytes);
  } finally {
    picture.close();
  }
}

/** The `picture` is for drawing, and the `pixels` are for measuring. */
async function opened(bytes) {
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d", { willReadFrequently: true });
  pen.drawImage(picture, 0, 0);
  return { bytes, picture, pixels: pen.getImageData(0, 0, picture.width, picture.height) };
}

function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("spieltisch-havalandi", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** `pack` is null until it is saved. A photo that is `shared` dates from when the side alone was the key. */
const keyOf = (pack, side) => [pack ?? "", side];

/** A shared photo becomes this pack's own. */
export function keepPhoto(pack, side, { bytes, fit, shared }) {
  return inStore("readwrite", (store) => {
    store.put({ bytes, ...fit }, keyOf(pack, side));
    if (shared) store.delete(side);
  });
}

export const forgetPhoto = (pack, side, { shared }) => inStore("readwrite", (store) => store.delete(shared ? side : keyOf(pack, side)));

/** The photo kept for a side of a pack, or null. A browser without storage has none. */
export async function recallPhoto(pack, side) {
  try {
    const own = await inStore("readonly", (store) => store.get(keyOf(pack, side)));
    const kept = own ?? (await inStore("readonly", (store) => store.get(side)));
    if (!kept) return null;
    const { bytes, corners, weights = FROM_ABOVE } = kept;
    return { ...(await opened(bytes)), fit: { corners, weights }, shared: !own };
  } catch {
    return null;
  }
}

/** Note at once that a pack was saved under a new id, since "Save and play" leaves before a photo can be copied. */
export function noteSave({ from, to }) {
  if (from !== to) remember(SAVES, [...recall(SAVES, []), { from, to }]);
}

/** Copy the photos to the packs of the noted saves. Those of a new pack are moved, so that the next one starts without. */
export async function followSaves(sides) {
  for (const { from, to } of recall(SAVES, [])) {
    const follow = (store, side) => {
      store.get(keyOf(from, side)).onsuccess = ({ target: { result } }) => {
        if (result) store.put(result, keyOf(to, side));
        if (from === null) store.delete(keyOf(from, side));
      };
    };
    // Without storage there is nothing to copy.
    await inStore("readwrite", (store) => sides.forEach((side) => follow(store, side))).catch(() => {});
    remember(SAVES, recall(SAVES, []).filter((save) => save.to !== to));
  }
}
