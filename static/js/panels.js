// The panels that a narrow screen opens over the board. The choice is kept on <body>, outside the morph.

const toggles = document.querySelectorAll("[data-panel]");

export function openPanel(name) {
  document.body.dataset.openPanel = name;
  for (const toggle of toggles) toggle.setAttribute("aria-expanded", toggle.dataset.panel === name);
  document.dispatchEvent(new Event("panel"));
}

for (const toggle of toggles) {
  toggle.addEventListener("click", () => {
    openPanel(document.body.dataset.openPanel === toggle.dataset.panel ? "" : toggle.dataset.panel);
  });
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-pick]")) openPanel("");
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") openPanel("");
});
