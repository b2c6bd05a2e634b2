// The table page: sends what the player does, and shows what the server answers.

import "./drag.js";
import "./gestures.js";
import "./invite.js";
import { announce } from "./announce.js";
import { showBoard } from "./camera.js";
import { hearChat, isChat, startChat } from "./chat.js";
import { showClock } from "./clock.js";
import { noteBoard, showChanges } from "./effects.js";
import { keepFocus } from "./keyboard.js";
import { listen, live, morph } from "./live.js";
import { openPanel } from "./panels.js";
import { showHint, showPick } from "./pick.js";
import { toast } from "./toast.js";

const form = document.getElementById("actions");
const shownVersion = () => Number(document.getElementById("table").dataset.version);
let pending = null; // The one action that has been sent and not yet answered.

function setPending(action) {
  pending = action;
  form.classList.toggle("is-sending", action !== null);
}

// A move stays good until a tile moves, so even a restart of the server does not lose it.
function isAnswered(page, isFirst) {
  return (isFirst && pending.action === "move" ? page.position : page.version) > pending.version;
}

function decorate() {
  for (const step of [showPick, showBoard, showClock, announce, keepFocus]) step();
}

const socket = listen((message, isFirst) => {
  hearChat(message, isFirst);
  if (message.type === "refused" || message.type === "done") {
    if (!isChat(message.action)) setPending(null);
    if (message.reason) toast(message.reason);
  } else if (message.type === "aside") {
    morph(document.getElementById("aside"), message.html);
  } else if (message.type === "hint") {
    showHint(message);
  } else if (message.type === "beat" && message.version > shownVersion() + 1) {
    socket.reopen();
  } else if (message.type === "page" && (isFirst || message.version >= shownVersion())) {
    const before = noteBoard();
    morph(live, message.html);
    decorate();
    showChanges(before);
    if (pending && isAnswered(message, isFirst)) setPending(null);
    else if (pending && isFirst) socket.send(pending); // The link dropped before the action arrived.
  }
});

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  const isCancelled = button?.dataset.confirm && !confirm(button.dataset.confirm);
  if (button && "byForm" in button.dataset && !isCancelled) return;
  event.preventDefault();
  if (!button || isCancelled || pending) return;
  setPending({ action: button.name, value: button.value, version: shownVersion() });
  socket.send(pending);
  if (button.name === "pause") openPanel("");
});

// Enter in a text box would otherwise press the form's first button, whatever that is.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

startChat(socket);
decorate();
