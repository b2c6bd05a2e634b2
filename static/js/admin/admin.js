// The moderators' panel.

import { onCopy } from "../common/copy.js";

onCopy((button) => (button.textContent = button.dataset.done));
