// A short notice, shown for a few seconds over the masthead.

const box = document.getElementById("refusal");
let timer;

export function toast(text) {
  box.textContent = text;
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => {
    box.hidden = true;
  }, 5000);
}
