// Passing an invite on: "Copy link", and the device's share sheet where it has one.

import { onCopy } from "../shared/copy.js";
import { toast } from "./toast.js";

onCopy((button) => toast(button.dataset.done));

document.body.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share]");
  // Closing the sheet counts as a rejection, and needs no answer.
  if (button) navigator.share({ url: document.getElementById(button.dataset.share).value }).catch(() => {});
});
