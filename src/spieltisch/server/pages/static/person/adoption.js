// Gives the tokens that this browser has stored to its person, and then drops them here.

import { ask } from "../api.js";
import { keysAfter, knownTables, ownToken, recall, recallTable, remember, rememberTable } from "../memory.js";
import { ME } from "./me.js";

const AT_ONCE = 25;
const PACK = "pack.";
const UPLOADS = "uploads";

/** The packs that the person has got since the page was loaded. */
export const newPacks = new Set();

function* inParts(items) {
  for (let at = 0; at < items.length; at += AT_ONCE) yield items.slice(at, at + AT_ONCE);
}

/** Resolves to the tokens that the person now holds. The others stay, and are offered again another time. */
async function offer(body) {
  const answer = navigator.cookieEnabled && (await ask("/api/me/adopt", { token: ME, body }).catch(() => null));
  if (!answer) return [];
  dispatchEvent(new Event("adopted"));
  return answer.tokens;
}

export async function adoptTables(known = knownTables()) {
  // The seat comes first, since a host is asked before taking one.
  const offered = known.map((table) => ({ id: table.id, tokens: [ownToken(table), table.hostToken].filter(Boolean) }));
  for (const tables of inParts(offered.filter(({ tokens }) => tokens.length))) {
    const held = await offer({ tables });
    for (const { id } of tables) {
      const { tokens, hostToken, links } = recallTable(id);
      rememberTable(id, {
        tokens: tokens.filter((token) => !held.includes(token)),
        hostToken: held.includes(hostToken) ? undefined : hostToken,
        links: links.filter((token) => !held.includes(token)),
      });
    }
  }
}

async function adoptUploads() {
  const packs = keysAfter(PACK).map((id) => [id, recall(PACK + id)]);
  for (const part of inParts(packs.filter(([, token]) => token))) {
    const held = await offer({ packs: Object.fromEntries(part) });
    for (const [id] of part.filter(([, token]) => held.includes(token))) {
      newPacks.add(id);
      remember(PACK + id, null);
    }
  }
  for (const part of inParts(recall(UPLOADS, []))) {
    const held = await offer({ records: Object.fromEntries(part.map(({ id, token }) => [id, token])) });
    remember(UPLOADS, recall(UPLOADS, []).filter(({ token }) => !held.includes(token)));
  }
}

export async function adoptAll() {
  await adoptTables();
  await adoptUploads();
}
