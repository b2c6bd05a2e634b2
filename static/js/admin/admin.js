// The moderators' panel.

import { onCopy } from "../common/copy.js";

onCopy((button) => (button.textContent = button.dataset.done));

// A download leaves the page where it is, and whoever came by next could use the password again.
document.getElementById("backup")?.addEventListener("submit", ({ target }) => setTimeout(() => target.reset()));
