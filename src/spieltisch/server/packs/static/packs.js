// Saving packs on the server. They belong to the person. Without cookies, this browser keeps their tokens.

import { IN_OUR_LANGUAGE, Refusal, ask } from "/static/api.js";
import { recall, remember } from "/static/memory.js";
import { adoptAll, newPacks } from "/static/person/adoption.js";
import { ME, me } from "/static/person/me.js";

const TOKEN = "pack.";
const GONE = 404;

const tokenOf = (id) => recall(TOKEN + id) ?? (newPacks.has(id) || me?.packs.includes(id) ? ME : null);

adoptAll();

/** A mistake's `text` and `message` in the page's language, or else in English, with the `language` that they have. */
export function said(mistake) {
  const language = document.documentElement.lang;
  const translated = mistake.translated?.[language];
  return translated ? { ...translated, language } : { language: "en", ...mistake };
}

/** Whether this browser may replace and delete the pack. */
export const ownsPack = (id) => Boolean(tokenOf(id));

/**
 * Have a pack checked and kept. `text` is TOML, or a file's bytes. It replaces the pack `id` if this browser owns
 * that and it still exists, and is a new pack otherwise. Resolves to the server's answer, whose `id` says which.
 * Throws a `Refusal` with `mistakes`, a list of `{ path, text, message, translated }` that is empty unless the pack is at fault.
 */
export async function savePack(text, id = null, fileName = "", version = null) {
  const query = `?${new URLSearchParams({ name: fileName })}`;
  if (id && ownsPack(id)) {
    try {
      return await send("PUT", `/api/packs/${id}${query}${version ? `&version=${version}` : ""}`, text, { Authorization: `Bearer ${tokenOf(id)}` });
    } catch (refusal) {
      if (refusal.status !== GONE) throw refusal;
    }
  }
  const pack = await send("POST", `/api/packs${query}`, text, { Authorization: `Bearer ${ME}` });
  if (navigator.cookieEnabled) newPacks.add(pack.id);
  else remember(TOKEN + pack.id, pack.token);
  return pack;
}

export const restorePack = (id, version) => ask(`/api/packs/${id}/versions/${version}/restore`, { token: tokenOf(id), method: "POST" });

export const cancelBalance = (id, version) => ask(`/api/packs/${id}/balance?version=${version}`, { token: tokenOf(id), method: "DELETE" });

export async function deletePack(id) {
  try {
    await ask(`/api/packs/${id}`, { token: tokenOf(id), method: "DELETE" });
  } catch (refusal) {
    if (refusal.status !== GONE) throw refusal;
  }
  newPacks.delete(id);
  remember(TOKEN + id, null);
}

// No time limit here: the server has its own, and a pack that it went on to keep would have no owner.
async function send(method, path, body, headers = {}) {
  const response = await fetch(path, { method, body, headers: { ...IN_OUR_LANGUAGE, ...headers } }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const refusal = new Refusal(response?.ok ? 0 : response?.status, answer?.detail);
  throw Object.assign(refusal, { mistakes: answer?.mistakes ?? [], unlisted: answer?.unlisted });
}
