// The guided round. Each move fetches the next position, and the teacher plays after a pause.

import "../tables/play/gestures.js";
import "../tables/play/drag.js";
import { showAddress } from "../common/address.js";
import { showBoard } from "../tables/play/camera.js";
import { live, morph } from "../live/page.js";
import { noteBoard, showChanges } from "../tables/play/effects.js";
import { fitHand } from "../tables/play/hand.js";
import { keepFocus } from "../tables/play/keyboard.js";
import { showPick } from "../tables/play/pick.js";
import { pressed } from "../tables/pressed.js";

const TEACHER_MS = 1600;
const RETRY_MS = 2000;
const form = document.getElementById("actions");
const offline = document.getElementById("offline");
let isWaiting = false;

async function fetchStep(query) {
  try {
    const response = await fetch(query, { headers: { "X-Step": "1" }, signal: AbortSignal.timeout?.(10000) });
    if (!response.ok) throw new Error(response.statusText);
    return await response.text();
  } catch {
    offline.hidden = false;
    await new Promise((done) => setTimeout(done, RETRY_MS));
    return fetchStep(query);
  }
}

async function play(move) {
  if (isWaiting) return;
  isWaiting = true;
  const { played, table } = form.elements;
  const query = `?${new URLSearchParams({ played: `${played.value} ${move}`.trim(), table: table.value })}`;
  const html = await fetchStep(query);
  const before = noteBoard();
  morph(live, html);
  showAddress(query);
  [isWaiting, offline.hidden] = [false, true];
  decorate();
  showChanges(before);
}

function decorate() {
  document.body.dataset.stage = document.getElementById("table").dataset.stage;
  const teachers = document.getElementById("teachers-move");
  if (teachers) setTimeout(play, TEACHER_MS, teachers.value);
  teachers?.remove();
  for (const step of [showPick, fitHand, showBoard, keepFocus]) step();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (pressed(event)?.name === "move") play(pressed(event).value);
});

decorate();
