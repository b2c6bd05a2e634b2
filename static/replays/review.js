// Asks for a review one step after another, showing its progress, until it is done.

import { live, morph } from "../live/page.js";

let isRunning = false;

async function run(form) {
  isRunning = true;
  try {
    while (form) {
      const response = await fetch(form.action, {
        method: "POST",
        body: new FormData(form),
        headers: { "X-Step": "1" },
      });
      if (!response.ok || response.redirected) throw new Error(response.statusText);
      morph(document.getElementById("review"), await response.text());
      live.querySelector("#review .error")?.focus();
      await new Promise((resolve) => setTimeout(resolve, 200));
      form = live.querySelector("#review [data-unfinished]");
    }
  } catch {
    document.getElementById("offline").hidden = false;
  }
  isRunning = false;
}

live.addEventListener("submit", (event) => {
  if (!event.target.closest("#review")) return;
  event.preventDefault();
  if (!isRunning) run(event.target);
});

run(live.querySelector("#review [data-unfinished]"));
