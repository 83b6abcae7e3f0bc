// Rebuilds a drawing's HTML from the socket's patches. `tables/patches.py` is the other half.

const SEPARATOR = ' id="';
const ADLER_MODULUS = 65521;

/** The message in a binary frame. */
export function inflate(frame) {
  return new Response(new Blob([frame]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function adler32(text) {
  const bytes = new TextEncoder().encode(text);
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; at++) {
    low = (low + bytes[at]) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}

/** The text that follows `text`. Throws if it is not the one that the server means. */
export function applyPatch(text, message) {
  const pieces = text.split(SEPARATOR);
  const textOf = (item) => (typeof item === "string" ? item : pieces.slice(item[0], item[0] + item[1]).join(SEPARATOR));
  const patched = message.patch.map(textOf).join(SEPARATOR);
  if (adler32(patched) !== message.adler32) throw new Error("The patch does not fit the drawing.");
  return patched;
}
