// Keeps a copy of this pad's page and its files, so that it can be reloaded with no signal. That needs HTTPS.

const PADS_KEPT = 3;
const { pad, worker } = document.getElementById("entries").dataset;
const NAME = `pad-${pad}`;
const canKeep = "serviceWorker" in navigator;

// As it was sent, less what is said only once.
const page = document.documentElement.cloneNode();
page.append(document.head.cloneNode(true), document.body.cloneNode(true));
for (const each of page.querySelectorAll("body > .message, #notification > *")) each.remove();

// A browser may refuse its storage, and the pad then goes on as it does over plain HTTP.
const quietly = (work) => canKeep && work().catch(() => {});

export const keepCopy = (liveHtml) =>
  quietly(async () => {
    if (liveHtml) page.querySelector("#live").innerHTML = liveHtml;
    if (!page.querySelector("#pad")) return caches.delete(NAME);
    const policy = `default-src 'self'; connect-src 'self' ${location.origin.replace("http", "ws")}`;
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
    const copy = new Response(`<!DOCTYPE html>${page.outerHTML}`, { headers });
    return (await caches.open(NAME)).put(location.pathname, copy);
  });

addEventListener("load", () =>
  quietly(async () => {
    await navigator.serviceWorker.register(worker);
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    const files = new Set(loaded.filter((name) => name.startsWith(`${location.origin}/static/`)));
    const cache = await caches.open(NAME);
    await cache.addAll([...files]);
    await keepCopy();
    const others = (await caches.keys()).filter((name) => name.startsWith("pad-") && name !== NAME);
    for (const name of others.reverse().slice(PADS_KEPT - 1)) await caches.delete(name);
  }));
