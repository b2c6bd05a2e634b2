// Entries that the server would not take, each with its reason.

import { discard, refused, refuseOthers, send } from "./outbox.js";

const card = document.getElementById("kept");
const list = document.getElementById("kept-list");

function item({ reason, ...entry }, pad) {
  const line = card.querySelector("template").content.firstElementChild.cloneNode(true);
  const isOpener = entry.kind === "opener";
  const value = isOpener ? `${entry.value}-${entry.value}` : entry.kind === "out" ? 0 : entry.value ?? "–";
  const texts = { name: isOpener ? "" : pad.seats[entry.seat]?.name, round: entry.round, value, reason };
  for (const each of line.querySelectorAll("[data-part]")) each.textContent = texts[each.dataset.part];
  line.addEventListener("click", ({ target }) => {
    if (target.value === "again") send(entry);
    if (target.value) discard(entry);
  });
  return line;
}

export function showRefused(pad, isNews) {
  const entries = refused();
  const keys = entries.map((entry) => entry.key).join();
  if (keys !== list.dataset.keys) list.replaceChildren(...entries.map((entry) => item(entry, pad)));
  [list.dataset.keys, card.hidden] = [keys, !entries.length];
  if (isNews) card.scrollIntoView();
}

refuseOthers(card.dataset.others);
