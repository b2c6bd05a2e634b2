// A club's live pages.

import "../common/print.js";
import "../common/share.js";
import { onCopy } from "../common/copy.js";
import { listen, live, morph } from "../live/page.js";

listen((message) => {
  if (message.type === "page") morph(live, message.html);
});
onCopy((button) => (button.textContent = button.dataset.done));
