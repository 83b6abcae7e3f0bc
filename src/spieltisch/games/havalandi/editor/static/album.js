// Photos of the board: read from a file, and kept in this browser alone. Nothing here makes a request.

import { say } from "./texts.js";

const MOST_MEGABYTES = 40;
const MOST_MEGAPIXELS = 120;
const SHORTEST_EDGE = 100;
const KEPT_EDGE = 2000;
const STORE = "photos";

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
    return { bytes, picture: canvas.transferToImageBitmap() };
  } finally {
    picture.close();
  }
}

function inStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("spieltisch-havalandi", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = act(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

export const keepPhoto = (side, { bytes, corners }) => inStore("readwrite", (store) => store.put({ bytes, corners }, side));
export const forgetPhoto = (side) => inStore("readwrite", (store) => store.delete(side));

/** The photo kept for a side, or null. A browser without storage has none. */
export async function recallPhoto(side) {
  try {
    const kept = await inStore("readonly", (store) => store.get(side));
    return kept ? { ...kept, picture: await createImageBitmap(new Blob([kept.bytes])) } : null;
  } catch {
    return null;
  }
}
