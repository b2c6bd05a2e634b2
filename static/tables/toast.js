// A short message, shown for a few seconds at the top of the page.

const GAP = 4;
const offline = document.getElementById("offline");
const box = document.getElementById("refusal");
let timer;

// It would cover the top of a panel that has just been opened.
document.addEventListener("panel", () => {
  if (document.body.dataset.openPanel) box.hidden = true;
});

export function toast(text) {
  box.textContent = text;
  box.hidden = false;
  box.style.top = offline.hidden ? "" : `${offline.getBoundingClientRect().bottom + GAP}px`;
  clearTimeout(timer);
  timer = setTimeout(() => {
    box.hidden = true;
  }, 5000);
}

export function dismiss(text) {
  if (box.textContent === text) box.hidden = true;
}
