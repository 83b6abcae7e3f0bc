// The site's one service worker. It shows turn notices, and imports the part that keeps pages for offline use.
// Both are classic scripts, with their names in a block.

self.importScripts("/static/offline-worker.js");

{
  const API = "/api/me/push";
  const AS_ME = { Authorization: "Bearer me" };

  const show = ({ title, body, path, tag, language }) =>
    self.registration.showNotification(title, {
      body,
      tag,
      lang: language,
      renotify: true,
      icon: "/notices/static/icon-192.png",
      data: { path },
    });

  const open = async (path) => {
    const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    const there = windows.find((each) => new URL(each.url).pathname === path);
    return there ? there.focus() : self.clients.openWindow(path);
  };

  const resubscribe = async (renewed) => {
    const { key } = await (await fetch(API, { headers: AS_ME })).json();
    const options = { userVisibleOnly: true, applicationServerKey: key };
    const subscription = renewed ?? (await self.registration.pushManager.subscribe(options));
    const headers = { ...AS_ME, "Content-Type": "application/json" };
    await fetch(API, { method: "PUT", headers, body: JSON.stringify(subscription) });
  };

  self.addEventListener("install", () => self.skipWaiting());
  self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
  self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(resubscribe(event.newSubscription)));
  self.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data.path));
  });
}
