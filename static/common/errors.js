// Brings a refused form's first error into view and focus. `autofocus` is ignored by old Safari, and after a #fragment.

const error = document.querySelector("[autofocus][tabindex]");
error?.focus({ preventScroll: true });
error?.scrollIntoView({ block: "center" });
