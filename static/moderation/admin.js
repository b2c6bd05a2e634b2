// The moderators' panel.

import { onCopy } from "../common/copy.js";

onCopy((button) => (button.textContent = button.dataset.done));

// A download leaves the page where it is, with the last try's error and a password that anyone could use again.
document.getElementById("backup")?.addEventListener("submit", ({ target }) => {
  target.querySelector(".errorlist")?.remove();
  target.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  setTimeout(() => target.reset());
});
