// A club's own page.

import "../common/links.js";
import { drawAttention } from "../live/attention.js";
import { listen, live, morph } from "../live/page.js";

listen((message) => {
  if (message.type === "page") morph(live, message.html);
  if (message.type === "panels") morph(document.getElementById("leaders"), message.html);
  if (message.type === "trophy") morph(document.getElementById("trophy-place"), message.html);
  drawAttention();
});
