// The line for the family's chat.

import { onCopy } from "../common/copy.js";

onCopy((button) => button.textContent = button.dataset.done);
