// Keeps a player's screen on during a live game. Browsers allow it only over HTTPS, and while the page is in view.

let lock = null; // A promise of one.

export function keepAwake() {
  const isLive = document.querySelector("[data-awake], [data-seat]:is([data-status=playing], [data-status=between])");
  const isWanted = isLive && !document.hidden;
  if (isWanted && !lock) {
    lock = navigator.wakeLock?.request("screen").catch(() => (lock = null));
  } else if (!isWanted && lock) {
    lock.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", keepAwake);
addEventListener("click", keepAwake); // Safari may refuse until there has been a tap.
