import { onCopy } from "../common/copy.js";
import "../common/share.js";

onCopy((button) => (button.textContent = button.dataset.done));
