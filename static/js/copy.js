// "Copy link".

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
