// A second tap does nothing. For a moment after a tap, a shield lies under the finger, over whatever the answer puts
// there. This is no module, since those run only after a new page has been painted and can be tapped.

{
  const SHIELD_MS = 500;
  const LONG_SHIELD_MS = 1500; // For a button whose second tap would write a score, or undo a block.
  const ACTS = "a[href], button, summary, .lit";
  const MEANT_TO_REPEAT = "[data-pick], [data-zoom], [data-step], [data-key]";
  const KEY = "last-tap";

  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  let timer;

  const raise = ({ x, y, at, lasts }) => {
    const left = at + lasts - Date.now();
    if (!(left > 0 && left <= lasts)) return;
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    document.documentElement.append(shield);
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), left);
  };

  addEventListener("click", (event) => {
    if (!event.detail || event.target === shield) return; // No detail means the keyboard.
    shield.remove(); // After a tap elsewhere, the next one is no second tap.
    const control = event.target.closest(ACTS);
    if (!control || control.matches(MEANT_TO_REPEAT)) return;
    const lasts = control.matches("[data-long-shield]") ? LONG_SHIELD_MS : SHIELD_MS;
    const tap = { x: event.clientX, y: event.clientY, at: Date.now(), lasts };
    raise(tap);
    if (navigator.cookieEnabled) sessionStorage.setItem(KEY, JSON.stringify(tap)); // The answer may be a new page.
  }, { capture: true });

  // Or the second tap would take the focus away.
  shield.addEventListener("mousedown", (event) => event.preventDefault());

  // Nor does holding Enter down press each button that takes the last one's place.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  });

  if (navigator.cookieEnabled && sessionStorage.getItem(KEY)) raise(JSON.parse(sessionStorage.getItem(KEY)));
}
