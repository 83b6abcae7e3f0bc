// Rebuilds a drawing's HTML from the socket's patches. `tables/patches.py` is the other half.

const ADLER_MODULUS = 65521;

/** The message in a binary frame. */
export function inflate(frame) {
  return new Response(new Blob([frame]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function adler32(bytes) {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; at++) {
    low = (low + bytes[at]) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}

/** The UTF-8 of the text that follows the one in `bytes`. Throws if it is not the one that the server means. */
export function applyPatch(bytes, message) {
  const encoder = new TextEncoder();
  const pieces = message.patch.map((item) => (typeof item === "string" ? encoder.encode(item) : bytes.subarray(...item)));
  const patched = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    patched.set(piece, at);
    at += piece.length;
  }
  if (adler32(patched) !== message.adler32) throw new Error("The patch does not fit the drawing.");
  return patched;
}
