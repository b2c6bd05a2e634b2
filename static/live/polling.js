// The way to the server where a network blocks WebSockets: one request after another, each held until there is news.

import { messageReader } from "./patches.js";

export function openPolling(path, { onMessage, onClose }) {
  const url = path.replace("/ws/", "/poll/");
  const token = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => String(part).padStart(10, "0")).join("");
  const requests = new AbortController();
  const read = {}; // How many messages have come from each link. Each of the server's workers has its own.
  const readers = {};

  function take({ link, first, messages, close }) {
    readers[link] ??= messageReader();
    const fresh = messages.slice((read[link] ?? 0) - first).map(readers[link]);
    read[link] = (read[link] ?? 0) + fresh.length;
    for (const [index, message] of fresh.entries()) {
      const isOutdated = message.parts && fresh.slice(index + 1).some((later) => later.type === message.type);
      if (!isOutdated && !requests.signal.aborted) onMessage(message);
    }
    if (close && !requests.signal.aborted) onClose(close);
  }

  async function ask(send) {
    const request = { method: "POST", body: JSON.stringify({ token, read, send }), signal: requests.signal };
    const answer = await fetch(url, request).then((response) => response.ok && response.json()).catch(() => null);
    if (requests.signal.aborted) return;
    if (answer) take(answer);
    else onClose();
  }

  async function keepAsking() {
    while (!requests.signal.aborted) await ask();
  }

  // Or the others would see this player as here until the link ran out.
  function sayGoodbye() {
    if (navigator.onLine && Object.keys(read).length) {
      navigator.sendBeacon(url, JSON.stringify({ token, read, close: true }));
    }
  }

  addEventListener("pagehide", sayGoodbye);
  keepAsking();
  return {
    send: ask,
    close() {
      requests.abort();
      removeEventListener("pagehide", sayGoodbye);
      sayGoodbye();
    },
  };
}
