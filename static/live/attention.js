// Puts what is waiting for this person in the tab's title, and rings if the tab is in the background.

import { playTune } from "../common/tunes.js";

const BETWEEN_CHIMES_MS = 20000;
const title = document.title;
const calling = () => document.querySelector("[data-call]")?.dataset.call ?? "";
let shown = calling();
let rungAt = 0;

// `turn` is for a table, which has a sound of its own for that.
export function drawAttention(turn = "") {
  const call = calling();
  const isElsewhere = document.hidden || !document.hasFocus();
  const isNews = call && call !== shown && Date.now() - rungAt > BETWEEN_CHIMES_MS;
  if (isNews && isElsewhere && !document.querySelector(".silent")) {
    rungAt = Date.now();
    playTune("doorbell");
  }
  shown = call;
  document.title = turn || call ? `● ${turn || call} · ${title}` : title;
}
