// The moderators' panel.

import { onCopy } from "../common/copy.js";

onCopy((button) => (button.textContent = button.dataset.done));

// A download leaves the page where it is, with the last try's error and a password that anyone could use again.
document.getElementById("backup")?.addEventListener("submit", ({ target }) => {
  target.querySelector(".errorlist")?.remove();
  target.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  setTimeout(() => target.reset());
});

// A phone shows each row of a list as a card, so each cell needs its heading. Django marks an empty one with a dash.
const headings = [...document.querySelectorAll("#result_list thead .text")].map((each) => each.textContent.trim());
for (const cell of document.querySelectorAll("#result_list tbody tr > *")) {
  if (!["", "-"].includes(cell.textContent.trim())) cell.dataset.heading = headings[cell.cellIndex];
}
