// The home page's lists of tables.

import { listen, live, morph } from "../live/page.js";

listen((message) => {
  if (message.type === "page") morph(live, message.html);
});
