// Staying in touch with the server: by a WebSocket if one gets through, and by plain HTTP for as long as none does.

import { openPolling } from "./polling.js";
import { openSocket } from "./socket.js";

const SILENCE_MS = 12000; // Two missed heartbeats, and a margin.
const SOCKET_PATIENCE_MS = 3000; // Some networks never answer, instead of refusing.
const LONGEST_WAIT_MS = 5000;
const BETWEEN_PROBES_MS = 10000;
const RELOAD = 4401;
const TOO_MANY = 4429;

// `onLink` is told whether the link is up, what the server has said is wrong, and whether only a tap will try again.
export function connect(path, { onMessage, onLink }) {
  const links = new Map(); // By the function that opened each.
  let current = null; // The one that was last heard from.
  let timer;
  let failures = 0;
  let heardAt = Date.now();
  let trouble = "";

  function after(ms, step) {
    clearTimeout(timer);
    timer = setTimeout(step, ms);
  }

  function drop(...ways) {
    for (const way of ways) {
      const link = links.get(way);
      links.delete(way);
      clearTimeout(link?.silence);
      link?.close();
      if (link === current) current = null;
    }
  }

  function start(way) {
    const link = way(path, { onMessage: (message) => heard(way, message), onClose: (code) => lost(way, code) });
    links.set(way, Object.assign(link, { isFirst: true, silence: setTimeout(lost, SILENCE_MS, way) }));
  }

  function fallBack() {
    if (navigator.onLine && !links.has(openPolling)) start(openPolling);
  }

  function trySocket() {
    drop(openSocket);
    start(openSocket);
    after(SOCKET_PATIENCE_MS, fallBack);
  }

  function heard(way, message) {
    const link = (current = links.get(way));
    if (way === openSocket) {
      clearTimeout(timer);
      drop(openPolling);
    }
    heardAt = Date.now();
    clearTimeout(link.silence);
    link.silence = setTimeout(lost, SILENCE_MS, way);
    link.refusal = message.type === "refused" ? message.reason : "";
    const { isFirst } = link; // Until this link has brought a page.
    if (message.type === "page" && isFirst) [link.isFirst, failures, trouble] = [false, 0, ""];
    if (message.type === "trouble") trouble = message.reason;
    onLink({ isUp: true, trouble });
    onMessage(message, isFirst);
  }

  function lost(way, code) {
    const link = links.get(way);
    const hasWorked = link === current;
    drop(way);
    if (code === RELOAD) return location.reload();
    if (code === TOO_MANY && link.refusal) return turnedAway(link.refusal);
    if (current) return after(BETWEEN_PROBES_MS, trySocket);
    if (way === openSocket && !hasWorked) fallBack();
    // While a first poll is on its way, nothing is yet known to be wrong.
    if (!links.has(openPolling) || failures > 0) onLink({ isUp: false, trouble });
    after(Math.min(LONGEST_WAIT_MS, 300 * 2 ** failures++) * (0.6 + 0.4 * Math.random()), trySocket);
  }

  // Trying again by the clock would only use up the same limit, so it waits until the person comes back to it.
  function turnedAway(reason) {
    drop(openSocket, openPolling);
    clearTimeout(timer);
    onLink({ isUp: false, trouble: reason, needsTap: true });
    addEventListener("click", () => links.size || trySocket(), { once: true });
  }

  function reopen() {
    drop(openPolling);
    trySocket();
  }

  addEventListener("offline", () => {
    drop(openPolling);
    lost(openSocket);
  });
  addEventListener("online", reopen);
  // Timers stand still while a tablet sleeps, so on waking the silence is measured by the clock.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && (!current || Date.now() - heardAt > SILENCE_MS / 2)) reopen();
  });
  trySocket();

  return {
    reopen,
    send(message) {
      current?.send(JSON.stringify(message));
      return Boolean(current);
    },
  };
}
