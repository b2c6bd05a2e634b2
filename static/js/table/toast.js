// A short notice, shown for a few seconds at the top of the page.

const box = document.getElementById("refusal");
let timer;

// It would cover the top of a panel that has just been opened.
document.addEventListener("panel", () => {
  if (document.body.dataset.openPanel) box.hidden = true;
});

export function toast(text) {
  box.textContent = text;
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    box.hidden = true;
  }, 5000);
}
