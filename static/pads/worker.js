// A service worker. With no signal it answers from the copies that copy.js keeps.

const PATIENCE_MS = 8000;
const NEVER_CHANGES = /\.[0-9a-f]{12}\.\w+$/; // Its name has a hash of what is in it.
const NOT_REACHED = 502; // From here up, a tunnel is saying that the site did not answer.

async function answer(request) {
  const copy = await caches.match(request.url, { ignoreSearch: true, ignoreVary: true });
  if (!copy) return fetch(request);
  if (NEVER_CHANGES.test(request.url)) return copy;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  return fresh && fresh.status < NOT_REACHED ? fresh : copy;
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "GET" && (mode === "navigate" || url.includes("/static/"))) event.respondWith(answer(event.request));
});
