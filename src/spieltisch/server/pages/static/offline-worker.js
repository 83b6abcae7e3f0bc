// The part of the service worker that serves the score pad and the look-up while the server is away.
// It asks the network first. Requests of all other pages are left to the browser.

{
  const CACHE = "spieltisch-offline";
  const KEPT = /^\/((pad|lookup)(\/|$)|$)/;
  const STATIC = /^(\/assets\/\w+)?\/([\w-]+\/){0,2}static\//;
  const PREFIX = /\/assets\/\w+\//;
  const PERSON = /<meta name="spieltisch-person"[^>]*>/;
  // How a page, a script and a style sheet name the files that they load.
  const REFERENCES = {
    "text/html": / (?:href|src)="(\/assets\/[^"#]+)/g,
    "text/javascript": /\b(?:from|import)[\s(]*["']([./][^"']+\.js)["']/g,
    "text/css": /(?:@import\s+["']|url\(["']?)([\w./-]+\.\w+)/g,
  };
  // What a proxy answers for a server that is down.
  const AWAY = [502, 503, 504];
  const GONE = [401, 403, 404, 410];
  // A server that is switched off may leave a request unanswered for minutes.
  const PATIENCE_MS = 3000;

  /** The clients that show a kept page, each with whether it came from the cache. */
  const pages = new Map();
  let queue = Promise.resolve();

  /** Changes to the cache are made one after another. Resolves to false if `work` fails. */
  const inTurn = (work) => (queue = queue.then(async () => work(await caches.open(CACHE))).catch(() => false));

  const typeOf = (response) => response.headers.get("Content-Type")?.split(";")[0];
  const isStatic = (address) => STATIC.test(new URL(address).pathname);
  const mayKeep = (address) => new URL(address).origin === location.origin && (KEPT.test(new URL(address).pathname) || isStatic(address));
  const find = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

  /** A page is kept once, in the language in which it was last seen. */
  const pageKey = (address) => {
    const url = new URL(address);
    if (url.searchParams.has("lang")) url.searchParams.delete("lang");
    url.hash = "";
    return url.href;
  };

  /** Store an answer after the files that it loads, so that no page is kept without them. */
  const store = async (cache, address, response, seen) => {
    if (GONE.includes(response.status)) await cache.delete(pageKey(address), { ignoreVary: true });
    if (response.status !== 200 || response.redirected) return false;
    const type = typeOf(response);
    const text = type in REFERENCES ? await response.clone().text() : "";
    const files = text ? [...text.matchAll(REFERENCES[type])].map(([, file]) => new URL(file, address).href) : [];
    await Promise.all(files.filter(mayKeep).map((file) => add(cache, file, seen)));
    await cache.put(PERSON.test(text) ? pageKey(address) : address, response);
    return true;
  };

  const add = async (cache, address, seen) => {
    if (seen.has(address)) return true;
    seen.add(address);
    return Boolean(await find(address)) || store(cache, address, await fetch(address), seen);
  };

  /** After an upgrade or a change of person, fetch the other pages again, and drop the files of earlier releases. */
  const renewOthers = async (cache, html) => {
    const [prefix, person] = [html.match(PREFIX)[0], html.match(PERSON)[0]];
    const addresses = (await cache.keys()).map(({ url }) => url);
    for (const address of addresses.filter((each) => !isStatic(each))) {
      const kept = await (await find(address))?.text();
      if (!kept || !PERSON.test(kept) || (kept.includes(prefix) && kept.includes(person))) continue;
      await cache.delete(address, { ignoreVary: true });
      await add(cache, address, new Set()).catch(() => false);
    }
    const outdated = addresses.filter((each) => isStatic(each) && PREFIX.test(each) && !each.includes(prefix));
    await Promise.all(outdated.map((each) => cache.delete(each, { ignoreVary: true })));
  };

  const networkFirst = async (event) => {
    const { request, clientId, resultingClientId } = event;
    const isPage = request.mode === "navigate";
    const isFile = isStatic(request.url);
    const keeping = find(isPage ? pageKey(request.url) : request.url).catch(() => undefined);
    // A page from the cache has found the server away, and need not wait for it again with each of its files.
    if (isFile && pages.get(clientId) && (await keeping)) return keeping;

    const asking = fetch(request);
    const storing = asking.then(async (response) => {
      if (isFile) return;
      const copy = response.clone();
      // The start page is kept only as the way to a kept page.
      if (new URL(request.url).pathname === "/" && !(await keeping)) return;
      await inTurn(async (cache) => {
        const html = isPage ? await copy.clone().text() : "";
        if ((await store(cache, request.url, copy, new Set())) && PERSON.test(html)) await renewOthers(cache, html);
      });
    });
    event.waitUntil(storing.catch(() => false));

    const kept = await keeping;
    if (!kept) return asking;
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const answer = await Promise.race([asking.catch(() => null), late]);
    if (answer && !AWAY.includes(answer.status) && (answer.ok || !isFile)) return answer;
    if (isPage) pages.set(resultingClientId, true);
    return kept;
  };

  self.addEventListener("install", (event) => {
    // Where the browser can, it does not even start the worker for a table's requests.
    const direct = ["/api/*", "/tables/*", "/art/*", "/records/*"];
    const routes = direct.map((pathname) => ({ condition: { urlPattern: { pathname } }, source: "network" }));
    event.waitUntil(Promise.resolve(event.addRoutes?.(routes)).catch(() => false));
  });
  self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

  self.addEventListener("fetch", (event) => {
    const { request, clientId, resultingClientId } = event;
    if (request.method !== "GET" || !mayKeep(request.url)) return;
    if (request.mode === "navigate") pages.set(resultingClientId, false);
    else if (isStatic(request.url) && !pages.has(clientId)) return;
    event.respondWith(networkFirst(event));
  });

  self.addEventListener("message", (event) => {
    if (!event.data?.keep) return;
    const keeping = inTurn(async (cache) => {
      let isWhole = true;
      for (const address of event.data.keep.filter(mayKeep)) {
        const isKept = address === event.source.url && (await find(pageKey(address)));
        if (!isKept && !(await add(cache, address.split("#")[0], new Set()))) isWhole = false;
      }
      return isWhole;
    });
    event.waitUntil(keeping.then((isWhole) => event.ports[0].postMessage(isWhole)));
  });
}
