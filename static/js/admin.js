// The moderators' panel.

import { onCopy } from "./copy.js";

onCopy((button) => (button.textContent = button.dataset.done));
