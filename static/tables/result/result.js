// The result, which lies over the board: turning it over as it arrives, looking beneath it, and printing it.

const REVEAL_MS = 4500;
const { classList } = document.body;

export function revealResult(hasJustEnded) {
  classList.remove("is-peeking");
  classList.toggle("is-revealing", hasJustEnded);
  if (hasJustEnded) setTimeout(() => classList.remove("is-revealing"), REVEAL_MS);
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#print")) print();
  if (event.target.closest("#peek")) {
    classList.remove("is-revealing");
    classList.toggle("is-peeking");
  }
});
