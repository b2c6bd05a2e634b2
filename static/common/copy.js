// Copying a link or a line, for a "Copy" button.

export function onCopy(tell) {
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button) return;
    const source = document.getElementById(button.dataset.copy);
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.value ?? source.textContent);
    } catch {
      // Plain HTTP has no clipboard API. If this fails too, the link is at least selected.
      if (!document.execCommand("copy")) return;
    }
    tell(button);
  });
}
