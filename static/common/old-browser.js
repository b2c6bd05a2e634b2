// Tells a browser that is too old for the other scripts so. It is written in the oldest JavaScript, and is no module.
// deno-lint-ignore-file no-var

(function () {
  var words = document.querySelector("[data-too-old]").getAttribute("data-too-old");

  function say() {
    if (document.getElementById("too-old")) return;
    var banner = document.createElement("p");
    banner.id = "too-old";
    banner.className = "message error";
    banner.setAttribute("role", "alert");
    banner.textContent = words;
    document.body.insertBefore(banner, document.body.firstChild);
  }

  // It came with Safari 15, Chrome 88 and Firefox 89, by when they had nearly all that the scripts use.
  if (typeof CSS === "undefined" || !CSS.supports("aspect-ratio", "1")) say();
  addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError) say();
  });
})();
