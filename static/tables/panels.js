// The panels that open over the board. The choice is kept on <body>, outside the morph.

const STOPS = "a[href], button:not(:disabled), summary, input:not([type=hidden]), [tabindex='0']";
const toggles = [...document.querySelectorAll("[data-panel]")];
const isShown = (element) => element?.getClientRects().length > 0;
const isFolded = (element) => element.matches("details:not([open]) :not(summary)");
const openToggle = () => toggles.find((toggle) => toggle.dataset.panel === document.body.dataset.openPanel);

// A wide screen has no toggle for a panel that is always in view, and that one covers nothing.
export const shownPanel = () => (isShown(openToggle()) ? document.getElementById(openToggle().dataset.panel) : null);

export function openPanel(name) {
  document.body.dataset.openPanel = name;
  for (const toggle of toggles) toggle.setAttribute("aria-expanded", toggle.dataset.panel === name);
  document.dispatchEvent(new Event("panel"));
  shownPanel()?.focus({ preventScroll: true });
}

// Tab goes round the open panel and its toggle, since the rest may be hidden behind it.
function tabWithin(panel, event) {
  const stops = [openToggle(), ...panel.querySelectorAll(STOPS)].filter((stop) => isShown(stop) && !isFolded(stop));
  const at = stops.indexOf(event.target);
  const next = event.shiftKey ? (at < 0 ? 0 : at - 1) : Math.max(at, 0) + 1;
  event.preventDefault();
  stops[(next + stops.length) % stops.length].focus();
}

for (const toggle of toggles) {
  toggle.addEventListener("click", () => openPanel(toggle === openToggle() ? "" : toggle.dataset.panel));
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-pick]")) openPanel("");
});
document.addEventListener("keydown", (event) => {
  const panel = shownPanel();
  if (panel && event.key === "Tab") tabWithin(panel, event);
  if (panel && event.key === "Escape") {
    openToggle().focus();
    openPanel("");
  }
});
