// The chat box. Typed text stays in it until the server has stored it.

import { isOffline, morph } from "../../live/page.js";
import { showBubble, showReaction } from "./bubble.js";
import { pressed } from "../pressed.js";
import { toast } from "../toast.js";

const PREVIEW_LETTERS = 80;
const list = document.getElementById("messages");
const form = document.getElementById("say");
const unread = document.getElementById("unread");
const newest = () => [...list.querySelectorAll(".said")].pop();
const numberOf = (line) => Number(line?.id.replace("message-", "") ?? 0);
let pending = null; // Sent and not yet answered. Its key lets it be sent again, and posted once.
let isFollowing = true; // Until the reader scrolls up. Noted as they scroll, since the list is resized between rounds.

export const isChat = (action) => action === "message" || action === "phrase";

function scrollToNewest() {
  list.scrollTop = list.scrollHeight;
  isFollowing = true;
  if (list.offsetParent) unread.hidden = true;
}

function preview(line) {
  const [name, whole] = [...line.children].map((part) => part.textContent);
  const letters = [...whole];
  const text = letters.slice(0, PREVIEW_LETTERS).join("") + (letters.length > PREVIEW_LETTERS ? "…" : "");
  if (!showBubble(name, text)) toast(`${name}: ${text}`);
}

function offerBox() {
  if (form) form.hidden = Boolean(list.querySelector(".muted"));
}

function show(html) {
  const before = numberOf(newest());
  morph(list, html);
  offerBox();
  const line = newest();
  if (numberOf(line) <= before) return; // The last line may have been taken away.
  if (isFollowing || line.matches(".mine")) scrollToNewest();
  const fresh = [...list.querySelectorAll(".said")].filter((each) => numberOf(each) > before);
  const reacted = fresh.filter((each) => {
    const picture = each.parentElement.querySelector(".reaction");
    return picture && showReaction(each.firstElementChild.textContent, picture);
  });
  if (!list.offsetParent && !line.matches(".mine") && !reacted.includes(line)) {
    unread.hidden = false;
    // A player gets a moderator's notice whole, as a notification, which this would cover.
    if (!(line.matches(".notice") && document.querySelector("[data-seat]"))) preview(line);
  }
}

export function hearChat(message, isFirst, socket) {
  if (message.type === "watchers") morph(document.getElementById("watchers"), message.html);
  if (message.type === "chat") show(message.html);
  if (
    message.type === "done" && message.action === "message" && pending && form.elements.message.value === pending.value
  ) form.reset();
  if (isChat(message.action) || (message.type === "refused" && !message.action)) pending = null;
  if (pending && isFirst && message.type === "page") socket.send(pending);
}

function say({ name, value }, socket) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("");
  const said = { action: name, value: value.slice(0, 1000), key };
  if ((pending && !isOffline()) || !said.value.trim()) return;
  if (socket.send(said)) pending = said;
  else toast(form.dataset.offline);
}

export function startChat(socket) {
  offerBox();
  scrollToNewest();
  document.addEventListener("panel", scrollToNewest);
  new ResizeObserver(() => isFollowing && scrollToNewest()).observe(list);
  list.addEventListener("scroll", () => {
    isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  });
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    say(pressed(event)?.name === "phrase" ? pressed(event) : form.elements.message, socket);
  });
  document.addEventListener("click", ({ target }) => target.closest(".react") && say(target.closest(".react"), socket));
}
