// Which button sent a form. Safari before 15.4 does not say.

let clicked = null;

// Enter in a text box clicks the form's first button, so this sees that too.
addEventListener("click", (event) => (clicked = event.target.closest("button") ?? clicked), { capture: true });

export const pressed = (event) => event.submitter ?? (clicked?.form === event.target ? clicked : null);
