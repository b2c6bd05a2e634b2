document.addEventListener("click", (event) => event.target.closest("#print") && print());
