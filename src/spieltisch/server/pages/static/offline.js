// Lets a page open while the server is away. The work is done by offline-worker.js.

const CACHE = "spieltisch-offline";

/**
 * Keep this page, the pages above it, their static files, and what it fetches from below /pad or /lookup.
 * `addresses` are further pages or GET requests to keep. Resolves to whether all of it is kept, and never rejects.
 */
export async function keepForOffline(addresses = []) {
  try {
    const wasControlled = Boolean(navigator.serviceWorker.controller);
    if (!wasControlled) {
      const registration = await navigator.serviceWorker.register("/service-worker.js");
      // A worker of an earlier release keeps nothing.
      if (registration.active) await registration.update();
    }
    const worker = await currentWorker();
    if (!wasControlled) {
      const report = (list) => keep(worker, list.getEntries().map(({ name }) => name));
      new PerformanceObserver(report).observe({ type: "resource", buffered: true });
    }
    return await keep(worker, [location.href, "/", `/${location.pathname.split("/")[1]}`, ...addresses]);
  } catch {
    // There are no service workers without TLS, or in some private windows.
    return false;
  }
}

/** Kept pages name the person who opened them. */
export async function forgetOffline() {
  await globalThis.caches?.delete(CACHE).catch(() => false);
}

/** The active worker, once any newer one has taken over. */
async function currentWorker() {
  const registration = await navigator.serviceWorker.ready;
  const newer = registration.installing ?? registration.waiting;
  while (newer && !["activated", "redundant"].includes(newer.state)) {
    await new Promise((changed) => newer.addEventListener("statechange", changed, { once: true }));
  }
  return registration.active;
}

function keep(worker, addresses) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ keep: addresses.map((address) => new URL(address, location.href).href) }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
