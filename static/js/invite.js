// Passing an invite on: "Copy link", and the device's share sheet where it has one.

import { toast } from "./toast.js";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no clipboard API. If this fails too, the link is at least selected.
    if (!document.execCommand("copy")) return;
  }
  toast(button.dataset.done);
});

document.body.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share]");
  // Closing the sheet counts as a rejection, and needs no answer.
  if (button) navigator.share({ url: document.getElementById(button.dataset.share).value }).catch(() => {});
});
