// A page for a television. Nobody can scroll it, so its words are as large as will fit.

import { listen, live, morph } from "../live/page.js";
import { keepAwake } from "./awake.js";

const SMALLEST_PX = 14;
const spills = () => live.scrollHeight > innerHeight + 1 || live.scrollWidth > innerWidth + 1;

function fit() {
  let size = Math.min(innerHeight / 13, innerWidth / 16);
  do live.style.fontSize = `${size}px`; while (spills() && (size *= 0.95) > SMALLEST_PX);
}

listen((message) => {
  if (message.type !== "page") return;
  morph(live, message.html);
  fit();
  keepAwake();
});

addEventListener("resize", fit);
document.fonts.ready.then(fit);
fit();
