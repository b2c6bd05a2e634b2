// The moderators' panel.

import { onCopy } from "../shared/copy.js";

onCopy((button) => (button.textContent = button.dataset.done));
