// The buttons beside a link that is there to be passed on.

import { onCopy } from "./copy.js";
import "./share.js";

onCopy((button) => (button.textContent = button.dataset.done));
