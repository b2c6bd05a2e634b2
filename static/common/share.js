// The device's share sheet, where it has one.

document.body.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share]");
  // Closing the sheet counts as a rejection, and needs no answer.
  if (button) navigator.share({ url: document.getElementById(button.dataset.share).value }).catch(() => {});
});
