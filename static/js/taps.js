// A second tap does nothing. For a moment after a tap, a shield lies under the finger, over whatever the answer puts there.

const SHIELD_MS = 500;
const ACTS = "a[href], button, summary, .lit";
const MEANT_TO_REPEAT = "[data-pick], [data-zoom], [data-step]";
const KEY = "last-tap";

const shield = Object.assign(document.createElement("div"), { className: "shield" });
let timer;

function raise({ x, y, at }) {
  const left = at + SHIELD_MS - Date.now();
  if (left <= 0 || left > SHIELD_MS) return;
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), left);
}

// The answer may be a new page. Storage throws where cookies are blocked, and there nothing can be sent anyway.
function stored(use) {
  try {
    use(sessionStorage);
  } catch {
    return;
  }
}

addEventListener("click", (event) => {
  const control = event.target.closest(ACTS);
  if (!event.detail || !control || control.matches(MEANT_TO_REPEAT)) return; // No detail means the keyboard.
  const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
  raise(tap);
  stored((storage) => storage.setItem(KEY, JSON.stringify(tap)));
}, { capture: true });

// Or the second tap would take the focus, and count as a tap elsewhere.
shield.addEventListener("mousedown", (event) => event.preventDefault());

// Nor does holding Enter down press each button that takes the last one's place.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
});

stored((storage) => storage.getItem(KEY) && raise(JSON.parse(storage.getItem(KEY))));
