// This browser's subscription to turn notices.

import { ask } from "/static/api.js";

const API = "/api/me/push";
const token = "me";

export const isInstalled = () => navigator.standalone === true || matchMedia("(display-mode: standalone)").matches;

// An iPad calls itself a Mac.
const isIos = () => /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** Why push cannot work here, or null if it can. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return isIos() && !isInstalled() ? "home-screen" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

/** The browser's side and the server's side of the subscription. Notices are on if the two agree. */
export class Push {
  static async load() {
    await navigator.serviceWorker.register("/service-worker.js");
    const push = new Push((await navigator.serviceWorker.ready).pushManager);
    await push.refresh();
    return push;
  }

  constructor(manager) {
    this.manager = manager;
  }

  get on() {
    return Boolean(this.own) && this.own.endpoint === this.server.endpoint;
  }

  async refresh() {
    [this.own, this.server] = await Promise.all([this.manager.getSubscription(), ask(API, { token })]);
  }

  /** Call it straight from a click, or the browser does not ask. Resolves to whether permission was given. */
  async switchOn() {
    if ((await Notification.requestPermission()) !== "granted") return false;
    // One that the server does not have may have ended, or be for another key.
    await this.own?.unsubscribe();
    const own = await this.manager.subscribe({ userVisibleOnly: true, applicationServerKey: this.server.key });
    try {
      await ask(API, { token, method: "PUT", body: { ...own.toJSON(), language: document.documentElement.lang } });
    } catch (refusal) {
      await own.unsubscribe();
      throw refusal;
    }
    await this.refresh();
    return true;
  }

  async switchOff() {
    await ask(API, { token, method: "DELETE" });
    await this.own.unsubscribe().catch(() => false);
    await this.refresh();
  }

  /** Resolves to "sent", "waiting", "failed" or "gone". */
  async test() {
    const { outcome } = await ask(`${API}/test`, { token, method: "POST" });
    await this.refresh();
    return outcome;
  }
}
