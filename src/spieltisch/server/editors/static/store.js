// Keeps a pack's unsaved work: at once in this browser, and a moment later on the server.
//
// The server refuses to overwrite what another device has written. This browser's work then becomes a draft of its
// own, and the other is among `others`. The event "arrived" brings newer work from another tab or device as
// `{ pack, version }`, and "state" tells that `onServer`, `refusal` or `others` may have changed.

import { ask } from "/static/api.js";
import { recall, remember } from "/static/memory.js";
import { ME, me } from "/static/person/me.js";

const DRAFTS = "/api/packs/drafts";
const SEND_AFTER_MS = 1500;
const RETRY_AFTER_MS = 10000;
const CONFLICT = 409;
const WRITER = "draft-writer";
// What the release before the versions stored has no note. The packs of that time are at version 1.
const FIRST_VERSION = 1;

const newId = () => [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function address(id, values) {
  if (!recall(WRITER)) remember(WRITER, newId());
  const given = Object.entries({ ...values, writer: recall(WRITER) }).filter(([, value]) => value);
  return `${DRAFTS}/${id}?${new URLSearchParams(given)}`;
}

/** Resolves to a listed draft as it is now, with its `content`. */
export const fetchDraft = ({ id }) => ask(`${DRAFTS}/${id}`, { token: ME });

export class DraftStore extends EventTarget {
  /** Whether the server took the work when it was last sent. */
  onServer = false;
  /** Why it did not, if it said so. */
  refusal = "";
  /** The person's other drafts of this pack, the latest first. */
  others = [];

  #game;
  #pack;
  #person = me?.id;
  #timer = 0;
  #sending = Promise.resolve();

  constructor(game, pack) {
    super();
    [this.#game, this.#pack] = [game, pack];
  }

  /** Resolves to the unsaved work as `{ pack, version }`, or to null. `?draft=ID` chooses among several. */
  async open() {
    const here = new URL(location);
    const wanted = here.searchParams.get("draft");
    here.searchParams.delete("draft");
    if (wanted) history.replaceState(history.state, "", here);
    // Storage was full, so what it holds is older than what the server got.
    if (this.#note.outdated && this.#note.revision) this.#amend({ sent: true, outdated: false });
    await this.send();
    await this.#catchUp((listed) => {
      const named = [wanted, this.#note.id].map((id) => listed.find((draft) => draft.id === id));
      // Without any, it has been saved or discarded on another device.
      if (!listed.length && this.#note.id) this.#forget();
      return named.find(Boolean) ?? listed[0];
    });
    addEventListener("storage", ({ key }) => key?.endsWith(this.#key) && this.#announce());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.send() : this.#refresh()));
    return this.#work;
  }

  /** Whether the server has all that this browser has. */
  get sent() {
    const { sent, person } = this.#note;
    return this.#work ? sent === true && person === this.#person : sent !== false;
  }

  /** `pack` is null once nothing is unsaved. Returns whether this browser's storage took it. */
  keep(pack, version) {
    if (JSON.stringify(pack) === JSON.stringify(recall(this.#key)) && version === this.#note.version && !this.#note.outdated) return true;
    this.#amend({ version, sent: false, outdated: false });
    const stored = remember(this.#key, structuredClone(pack));
    if (!stored) this.#amend({ outdated: true });
    this.#sendSoon(SEND_AFTER_MS);
    return stored;
  }

  /** The work now belongs to the stored pack with this id. */
  moveTo(pack) {
    const note = this.#note;
    this.#forget();
    this.#pack = pack;
    this.#amend({ ...note, sent: false });
    this.#sendSoon(SEND_AFTER_MS);
  }

  /** Resolves once the server has the work as it is now, or has failed to take it. */
  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    return (this.#sending = this.#sending.then(async () => {
      if (this.sent || !navigator.cookieEnabled) return;
      try {
        await (this.#work ? this.#put() : this.#delete());
        [this.onServer, this.refusal] = [true, ""];
      } catch (refusal) {
        [this.onServer, this.refusal] = [false, refusal.status ? refusal.message : ""];
        if (![403, 413, 422].includes(refusal.status)) this.#sendSoon(RETRY_AFTER_MS);
      }
      this.dispatchEvent(new Event("state"));
    }));
  }

  /** Go on with another draft, once this one is safe on the server. */
  async switchTo({ id }) {
    await this.send();
    if (await this.#catchUp((listed) => listed.find((draft) => draft.id === id))) this.#announce();
  }

  /** Delete another draft that this one has taken in, once this one is safe on the server. */
  async drop({ id, revision }) {
    await this.send();
    if (this.sent) await ask(address(id, { revision }), { token: ME, method: "DELETE" });
    await this.#list();
  }

  get #key() {
    return `draft.${this.#game}.${this.#pack ?? "new"}`;
  }

  /** `{ id, revision, person }` on the server, the pack's `version`, and whether the work is `sent` or `outdated`. */
  get #note() {
    return recall(`${this.#key}.note`, {});
  }

  get #work() {
    const pack = recall(this.#key);
    if (pack?.constructor !== Object) return null;
    return { pack, version: this.#pack ? (this.#note.version ?? FIRST_VERSION) : null };
  }

  #amend(values) {
    remember(`${this.#key}.note`, { ...this.#note, ...values });
  }

  #forget() {
    remember(this.#key, null);
    remember(`${this.#key}.note`, null);
  }

  #announce() {
    if (this.#work) this.dispatchEvent(new CustomEvent("arrived", { detail: this.#work }));
  }

  #sendSoon(wait) {
    this.#timer ||= setTimeout(() => this.send(), wait);
  }

  async #put() {
    if (!this.#note.id) this.#amend({ id: newId(), revision: 0 });
    const [{ pack, version }, { id, revision }, key] = [this.#work, this.#note, this.#key];
    try {
      const kept = await ask(address(id, { game: this.#game, pack: this.#pack, version, revision }), { token: ME, method: "PUT", body: pack });
      const sent = key === this.#key && JSON.stringify(this.#work) === JSON.stringify({ pack, version });
      this.#person = kept.person;
      this.#amend({ revision: kept.revision, person: kept.person, sent });
    } catch (refusal) {
      if (refusal.status !== CONFLICT) throw refusal;
      this.#amend({ id: null });
      if (this.#work) await this.#put();
    }
    // A new draft may not be the only one.
    if (this.#note.revision === 1) await this.#list();
  }

  async #delete() {
    const { id, revision } = this.#note;
    try {
      if (id && this.#person) await ask(address(id, { revision }), { token: ME, method: "DELETE" });
    } catch (refusal) {
      if (refusal.status !== CONFLICT) throw refusal;
    }
    this.#amend({ id: null, revision: 0, sent: !this.#work });
    if (id) await this.#list();
  }

  /** Resolves to the server's drafts of this pack, or to null if it cannot say. */
  async #list() {
    const all = navigator.cookieEnabled && (await ask(DRAFTS, { token: ME }).catch(() => null));
    if (!all) return null;
    const listed = all.filter(({ game, pack }) => game === this.#game && pack === this.#pack);
    this.others = listed.filter(({ id }) => id !== this.#note.id);
    this.dispatchEvent(new Event("state"));
    return listed;
  }

  /** Take the server's draft that `choose` picks, unless work here would be lost. Resolves to whether it did. */
  async #catchUp(choose) {
    const listed = await this.#list();
    const chosen = listed && this.sent && choose(listed);
    const before = JSON.stringify(this.#note);
    const draft = chosen && (await fetchDraft(chosen).catch(() => null));
    if (!draft || JSON.stringify(this.#note) !== before) return false;
    this.#amend({ id: draft.id, revision: draft.revision, version: draft.version, person: this.#person, sent: true });
    this.#amend({ outdated: !remember(this.#key, draft.content) });
    [this.onServer, this.others] = [true, listed.filter(({ id }) => id !== draft.id)];
    this.dispatchEvent(new Event("state"));
    return true;
  }

  async #refresh() {
    const isNewer = ({ id, revision }) => id === this.#note.id && revision > this.#note.revision;
    if (await this.#catchUp((listed) => listed.find(isNewer))) this.#announce();
  }
}
