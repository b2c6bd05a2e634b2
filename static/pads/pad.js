// A score pad's page.

import "../common/print.js";
import { showAddress } from "../common/address.js";
import { keepAwake } from "../common/awake.js";
import { onCopy } from "../common/copy.js";
import { openKeypad } from "./keypad.js";
import { listen, live, morph } from "../live/page.js";
import { send, watch } from "./outbox.js";
import { showRound } from "./round.js";
import { currentRound, readScores } from "./scores.js";

// A round other than the current one, while it is being looked at. The address has it too, for a reload.
let picked = null;
const asked = Number.parseInt(new URLSearchParams(location.search).get("round"));
if (asked >= readScores().first && asked <= readScores().rounds) picked = asked;
const shownRound = () => picked ?? currentRound(readScores());

function show() {
  showRound(readScores(), shownRound());
  showAddress(picked === null ? location.pathname : `?round=${picked}`);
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
  if (picked === currentRound(readScores())) picked = null;
  send(entry);
}

live.addEventListener("click", (event) => {
  const control = event.target.closest("#before, #after, a.cell, [name=entry]");
  if (!control) return;
  event.preventDefault();
  const [round, seat] = [shownRound(), Number(control.closest("li")?.id.replace("line-", ""))];
  if (control.matches(".cell")) {
    openKeypad(round, seat, (value) => enter({ kind: "score", round, seat, value }));
  } else if (control.matches(".out")) {
    enter({ kind: "out", round, seat, value: null });
  } else if (control.dataset.double) {
    control.closest("details").open = false;
    enter({ kind: "opener", round, seat: 0, value: Number(control.dataset.double) });
  } else {
    picked = round + (control.id === "after" ? 1 : -1);
    if (picked === currentRound(readScores())) picked = null;
    show();
  }
});

watch((refused) => {
  if (refused) {
    const whose = refused.kind === "opener" ? "" : readScores().seats[refused.seat].name;
    const textContent = `${refused.reason} (${`${whose} ${refused.value ?? ""}`.trim()})`;
    Object.assign(document.getElementById("refusal"), { textContent, hidden: false }).scrollIntoView();
  }
  show();
}, showTrouble);

listen((message) => {
  if (message.type !== "page") return;
  const folds = [...live.querySelectorAll("details")].map(({ id, open }) => [id, open]);
  morph(live, message.html);
  for (const [id, open] of folds) Object.assign(document.getElementById(id) ?? {}, { open });
  show();
});

// Any other button needs the server, and would leave the browser's own error page where the pad was.
addEventListener("submit", (event) => {
  if (!document.getElementById("offline").hidden) event.preventDefault();
});

onCopy((button) => (button.textContent = button.dataset.done));
show();
