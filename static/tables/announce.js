// Says what just happened to those who are not looking at the board: in the tab's title, and to screen readers.

import { drawAttention } from "../live/attention.js";
import { live } from "../live/page.js";

const announcer = document.getElementById("announcer");

export function announce() {
  const isMyTurn = live.querySelector("[data-my-turn]");
  drawAttention(isMyTurn ? document.querySelector(".room").dataset.turnTitle : "");
  const parts = live.querySelectorAll("#news, .turn strong, .call, .late, .next p, .curtain p, #question p");
  const news = [...parts].map((part) => part.textContent.trim()).join(" ");
  if (announcer.textContent !== news) announcer.textContent = news;
}
