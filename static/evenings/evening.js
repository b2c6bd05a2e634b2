// An evening's page. Each tick is saved as it is made, so that every device shows the same list.

import "../common/links.js";
import "../common/print.js";
import { listen, live, morph } from "../live/page.js";

const PATIENCE_MS = 8000;
const form = live.closest("form");
const refusal = document.getElementById("refusal");
const unsaved = new Map(); // By member, until the server's page has caught up with it.
let saving = Promise.resolve();

document.body.classList.add("saves-ticks");

const isSaved = (member) => Boolean(live.querySelector(`[name=was_here][value="${member}"]`));

function showTicks() {
  for (const box of live.querySelectorAll("[name=here]")) {
    if (unsaved.get(box.value)?.isSent && unsaved.get(box.value).isHere === isSaved(box.value)) {
      unsaved.delete(box.value);
    }
    box.checked = unsaved.get(box.value)?.isHere ?? isSaved(box.value);
  }
}

async function save(member, tick) {
  const body = new URLSearchParams({ [tick.isHere ? "here" : "was_here"]: member });
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const headers = { Accept: "application/json", "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  const answer = await fetch(location.pathname, { method: "POST", body, headers, signal: request.signal })
    .then((reply) => reply.json())
    .catch(() => ({ refused: refusal.dataset.unsent }));
  tick.isSent = true;
  Object.assign(refusal, { textContent: answer.refused ?? "", hidden: !answer.refused });
  if (answer.refused) {
    if (unsaved.get(member) === tick) unsaved.delete(member);
    refusal.scrollIntoView({ block: "nearest" });
  }
  showTicks();
}

live.addEventListener("change", ({ target: { name, value, checked } }) => {
  if (name !== "here") return;
  const tick = { isHere: checked, isSent: false };
  unsaved.set(value, tick);
  saving = saving.then(() => save(value, tick));
});

// Enter on a tick would otherwise press the form's first button, whatever that is.
live.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input, select")) event.preventDefault();
});

listen((message) => {
  if (message.type !== "page") return;
  morph(live, message.html);
  showTicks();
});
