// The table page: sends what the player does, and shows what the server answers.

import "./play/drag.js";
import "./play/gestures.js";
import "../common/share.js";
import { announce } from "./announce.js";
import { keepAwake } from "../common/awake.js";
import { placeBubble } from "./chat/bubble.js";
import { showBoard } from "./play/camera.js";
import { onCopy } from "../common/copy.js";
import { hearChat, isChat, startChat } from "./chat/chat.js";
import { showClock } from "./play/clock.js";
import { noteBoard, showChanges } from "./play/effects.js";
import { fitHand } from "./play/hand.js";
import { keepFocus } from "./play/keyboard.js";
import { isCleared } from "./leaving.js";
import { isOffline, listen, live, morph } from "../live/page.js";
import { openPanel } from "./panels.js";
import { checkPending, clearPending, giveUpUnlessMove, pendingAction, send } from "./play/pending.js";
import { showHint, showPick } from "./play/pick.js";
import { pressed } from "./pressed.js";
import { revealResult } from "./result/result.js";
import { showSilence } from "./play/sounds.js";
import { toast } from "./toast.js";
import { afterChanceToUndo, dropIfStale, isHolding } from "./play/undo.js";

const SETTLE_MS = 700;
const THANKS_MS = 8000;
const form = document.getElementById("actions");
const shownVersion = () => Number(document.getElementById("table").dataset.version);

// A late second tap, meant for the last move or for "Ready", must not land on what takes that button's place.
function settle() {
  form.classList.add("is-settling");
  setTimeout(() => form.classList.remove("is-settling"), SETTLE_MS);
}

// Those that would show a hand, let someone in or end the game, and can come up under a finger.
const weightyButtons = () =>
  [...live.querySelectorAll("#uncover, #question .gold, #keep-seats")].map((b) => b.name + b.value);

function showStage() {
  const { stage } = document.getElementById("table").dataset;
  if (stage !== document.body.dataset.stage) {
    revealResult(stage === "result");
    settle();
  }
  document.body.dataset.stage = stage;
}

function showSize() {
  document.documentElement.classList.toggle("large-words", Boolean(live.querySelector("#table.tiles-large")));
}

function decorate() {
  for (const step of [showSize, showStage, dropIfStale, showPick, fitHand, showBoard, showClock]) step();
  for (const step of [showSilence, placeBubble, announce, keepFocus, keepAwake]) step();
}

const socket = listen((message, isFirst) => {
  hearChat(message, isFirst, socket);
  if (message.type === "refused" || message.type === "done") {
    if (!isChat(message.action)) clearPending();
    if (message.reason) toast(message.reason);
  } else if (message.type === "aside") {
    morph(document.getElementById("aside"), message.html);
    keepFocus();
  } else if (message.type === "watchers") {
    keepFocus();
  } else if (message.type === "hint") {
    clearPending();
    showHint(message);
  } else if (message.type === "beat" && message.version > shownVersion() + 1) {
    socket.reopen();
  } else if (message.type === "page" && (isFirst || message.version >= shownVersion())) {
    const [before, offered] = [noteBoard(), weightyButtons()];
    morph(live, message.html);
    decorate();
    showChanges(before);
    if (["ready", "hold"].includes(pendingAction())) settle();
    if (weightyButtons().some((button) => !offered.includes(button))) settle();
    checkPending(message, isFirst, socket);
  }
}, giveUpUnlessMove);

form.addEventListener("submit", (event) => {
  const button = pressed(event);
  if (button && isCleared(button)) return;
  const isCancelled = button?.dataset.confirm && !confirm(button.dataset.confirm);
  if (button && "byForm" in button.dataset && !isCancelled) return;
  event.preventDefault();
  if (!button || isCancelled) return;
  if (isOffline() && button.name !== "move") return toast(form.dataset.unsent);
  if (isOffline() && pendingAction()) return toast(form.dataset.kept);
  if (pendingAction() || isHolding()) return;
  const action = { action: button.name, value: button.value, version: shownVersion() };
  if (button.name === "move") afterChanceToUndo(button.value, () => send(action, socket));
  else send(action, socket);
  if (["pause", "finish"].includes(button.name)) {
    openPanel("");
    document.getElementById("tray").focus({ preventScroll: true });
  }
});

// Enter in one of its text boxes would otherwise press the form's first button, whatever that is.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([form])")) event.preventDefault();
});

onCopy((button) => toast(button.dataset.done));
startChat(socket);
decorate();

// This page stays open for a whole game, and the board needs the room.
setTimeout(() => document.querySelectorAll("body > .message.success").forEach((each) => each.remove()), THANKS_MS);
