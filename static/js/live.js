// The part of a page that the server keeps up to date.

import { connect } from "./socket.js";

export const live = document.getElementById("live");

export function listen(onMessage) {
  const offline = document.getElementById("offline");
  const reconnecting = offline.textContent;
  return connect(live.dataset.socket, {
    onMessage(message, isFirst) {
      if (message.type === "letter") morph(document.getElementById("letter"), message.html);
      onMessage(message, isFirst);
    },
    onLink(isUp, refusal) {
      offline.hidden = isUp;
      if (!isUp) offline.textContent = refusal ? `${refusal} ${offline.dataset.retry}` : reconnecting;
    },
  });
}

// Morphing keeps the elements that did not change, and with them focus and scroll.
export function morph(target, html) {
  return htmx.swap({ sourceElement: target, target, text: html, swap: "innerMorph" });
}
