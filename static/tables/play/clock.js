// Counts the turn clock down from the seconds that the server says are left, so this device's own time is no matter.

const SHORT_SECONDS = 10;
let timer;

export function showClock() {
  clearInterval(timer);
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  const runsOut = Date.now() + 1000 * clock.dataset.seconds;
  const tick = () => {
    const left = Math.max(0, Math.ceil((runsOut - Date.now()) / 1000));
    clock.textContent = left;
    clock.classList.toggle("is-short", left <= SHORT_SECONDS);
  };
  tick();
  timer = setInterval(tick, 250);
}
