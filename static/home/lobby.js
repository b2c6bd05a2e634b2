// The home page's lists of tables, and the panels above them.

import { listen, live, morph } from "../live/page.js";

listen((message) => {
  if (message.type === "page") morph(live, message.html);
  if (message.type === "panels") morph(document.getElementById("panels"), message.html);
});
