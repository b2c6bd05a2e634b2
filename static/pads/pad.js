// A score pad's page.

import "../common/print.js";
import { showAddress } from "../common/address.js";
import { keepAwake } from "../common/awake.js";
import { onCopy } from "../common/copy.js";
import { keepCopy } from "./copy.js";
import { openKeypad } from "./keypad.js";
import { listen, live, morph } from "../live/page.js";
import { send, watch } from "./outbox.js";
import { showRefused } from "./refused.js";
import { showRound } from "./round.js";
import { currentRound, readScores } from "./scores.js";

// A round other than the current one, while it is being looked at. The address has it too, for a reload.
let picked = null;
let isAhead = false;
const shownRound = () => picked ?? currentRound(readScores());

function pick(round) {
  [picked, isAhead] = [round, round >= currentRound(readScores())];
}

function show(isRefusal) {
  const pad = readScores();
  // Once play has caught up, the page goes along with it, or the next score would land in an old round.
  if (picked === currentRound(pad) || (isAhead && picked < currentRound(pad))) picked = null;
  showRound(pad, shownRound(), picked !== null);
  showRefused(pad, isRefusal);
  showAddress(picked === null ? location.pathname : `?round=${picked}`);
  if (document.getElementById("gone")) {
    for (const id of ["pad-tools", "keypad"]) document.getElementById(id).hidden = true;
  }
  keepAwake();
}

function showTrouble(textContent) {
  const banner = document.getElementById("trouble");
  if (banner.textContent === textContent) return;
  Object.assign(banner, { textContent, hidden: !textContent });
  if (textContent) banner.scrollIntoView({ block: "nearest" });
}

function enter(entry) {
  document.getElementById("refusal").hidden = true;
  send(entry);
}

live.addEventListener("click", (event) => {
  const control = event.target.closest("#before, #after, #now, a.cell, [name=entry]");
  if (!control) return;
  event.preventDefault();
  const [pad, round] = [readScores(), shownRound()];
  const seat = Number(control.closest("li")?.id.replace("line-", ""));
  if (control.matches(".cell")) {
    openKeypad(round, seat, enter);
  } else if (control.matches(".out")) {
    const seen = { was: pad.seats[seat].points[round], was_out: pad.out[round] ?? null, was_over: pad.isOver };
    enter({ kind: "out", round, seat, value: null, ...seen });
  } else if (control.dataset.double) {
    control.closest("details").open = false;
    const seen = { was: pad.doubles[round - 1], was_over: pad.isOver };
    enter({ kind: "opener", round, seat: 0, value: Number(control.dataset.double), ...seen });
  } else {
    pick(control.id === "now" ? currentRound(pad) : round + (control.id === "after" ? 1 : -1));
    show();
  }
});

// What is being typed outlasts the next news from the server.
live.addEventListener("input", ({ target }) => (target.dataset.typed = ""));

watch(show, showTrouble);

listen((message) => {
  if (message.type !== "page") return;
  const wasHeld = live.querySelectorAll("#held li").length;
  morph(live, message.html);
  keepCopy(message.html);
  show();
  if (live.querySelectorAll("#held li").length > wasHeld) document.getElementById("held").scrollIntoView();
});

// Any other button needs the server, and would leave the browser's own error page where the pad was.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || document.getElementById("offline").hidden) return;
  event.preventDefault();
  const banner = document.getElementById("refusal");
  Object.assign(banner, { textContent: banner.dataset.offline, hidden: false }).scrollIntoView({ block: "center" });
});

onCopy((button) => (button.textContent = button.dataset.done));
const asked = Number.parseInt(new URLSearchParams(location.search).get("round"));
if (asked >= readScores().first && asked <= readScores().rounds) pick(asked);
show();
