// The chat box. Typed text stays in it until the server has stored it.

import { morph } from "./live.js";
import { toast } from "./toast.js";

const list = document.getElementById("messages");
const form = document.getElementById("say");
const toggle = document.querySelector('[data-panel="chat"]');
const newest = () => [...list.querySelectorAll(".said")].pop();
let pending = null;

export const isChat = (action) => action === "message" || action === "phrase";

function scrollToNewest() {
  list.scrollTop = list.scrollHeight;
  if (list.offsetParent) toggle.classList.remove("has-unread");
}

function show(html) {
  const before = newest()?.id;
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  morph(list, html);
  const line = newest();
  if (!line || line.id === before) return;
  if (wasAtEnd || line.matches(".mine")) scrollToNewest();
  if (!list.offsetParent && !line.matches(".mine")) {
    toggle.classList.add("has-unread");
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
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const isPhrase = event.submitter?.name === "phrase";
    const said = { action: isPhrase ? "phrase" : "message", value: (isPhrase ? event.submitter : form.elements.message).value.slice(0, 1000) };
    if (pending || !said.value.trim()) return;
    if (socket.send(said)) pending = said;
    else toast(form.dataset.offline);
  });
}
