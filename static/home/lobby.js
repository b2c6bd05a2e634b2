// The home page's one button, and its lists of tables.

import { drawAttention } from "../live/attention.js";
import { listen, live, morph } from "../live/page.js";

listen((message) => {
  if (message.type === "page") morph(live, message.html);
  if (message.type === "panels") morph(document.getElementById("panels"), message.html);
  drawAttention();
});

// A reminder leads here, and on to whoever is waiting, if anyone still is.
if (location.search === "?go") {
  history.replaceState(null, "", location.pathname);
  document.querySelector("#next[data-call]")?.click();
}
