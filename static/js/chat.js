// The chat box. Typed text stays in it until the server has stored it.

import { morph } from "./live.js";
import { toast } from "./toast.js";

const list = document.getElementById("messages");
const form = document.getElementById("say");
const unread = document.getElementById("unread");
const newest = () => [...list.querySelectorAll(".said")].pop();
let pending = null;
let isFollowing = true; // Until the reader scrolls up. Noted as they scroll, since the list is resized between rounds.

export const isChat = (action) => action === "message" || action === "phrase";

function scrollToNewest() {
  list.scrollTop = list.scrollHeight;
  isFollowing = true;
  if (list.offsetParent) unread.hidden = true;
}

function show(html) {
  const before = newest()?.id;
  morph(list, html);
  const line = newest();
  if (!line || line.id === before) return;
  if (isFollowing || line.matches(".mine")) scrollToNewest();
  if (!list.offsetParent && !line.matches(".mine")) {
    unread.hidden = false;
    toast([...line.children].slice(0, 2).map((part) => part.textContent.slice(0, 60)).join(": "));
  }
}

export function hearChat(message, isFirst) {
  if (message.type === "chat") show(message.html);
  if (message.type === "done" && message.action === "message" && pending && form.elements.message.value === pending.value) form.reset();
  if (isFirst || message.type === "refused" || isChat(message.action)) pending = null;
}

export function startChat(socket) {
  scrollToNewest();
  document.addEventListener("panel", scrollToNewest);
  new ResizeObserver(() => isFollowing && scrollToNewest()).observe(list);
  list.addEventListener("scroll", () => {
    isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  });
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const isPhrase = event.submitter?.name === "phrase";
    const said = { action: isPhrase ? "phrase" : "message", value: (isPhrase ? event.submitter : form.elements.message).value.slice(0, 1000) };
    if (pending || !said.value.trim()) return;
    if (socket.send(said)) pending = said;
    else toast(form.dataset.offline);
  });
}
