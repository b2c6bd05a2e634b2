// The part of a page that the server keeps up to date.

import { heedCall } from "./call.js";
import { connect } from "./connection.js";

export const live = document.getElementById("live");
let isDown = false;

// Whether the server is known to be out of reach. While the first link is being made, it is not.
export const isOffline = () => isDown;

export function listen(onMessage, onOffline) {
  const offline = document.getElementById("offline");
  const notification = document.getElementById("notification"); // A television has none.
  const reconnecting = offline.textContent;
  return connect(`${live.dataset.socket}?edition=${document.documentElement.dataset.edition}`, {
    onMessage(message, isFirst) {
      if (message.type === "letter" && notification) morph(notification, message.html);
      onMessage(message, isFirst);
      heedCall(message);
    },
    onLink({ isUp, trouble, needsTap }) {
      const advice = isUp ? "" : needsTap ? offline.dataset.retry : trouble ? offline.dataset.trying : reconnecting;
      const text = `${trouble} ${advice}`.trim();
      offline.hidden = !text;
      if (text && text !== offline.textContent) offline.textContent = text;
      isDown = !isUp;
      if (isDown) onOffline?.();
    },
  });
}

// Morphing keeps the elements that did not change, and with them focus, scroll, folds and what is being typed.
export function morph(target, html) {
  const isTyped = (name, part) => ["value", "selected", "data-typed"].includes(name) && part.closest("[data-typed]");
  const beforeAttributeUpdated = (name, element) => !(name === "open" || isTyped(name, element));
  Idiomorph.morph(target, html, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated } });
}
