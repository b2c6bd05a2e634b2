// The link's secret is its fragment, which only a script can put in the form.

const KEY = `secret:${location.pathname}`;
const given = location.hash.slice(1);

if (given && navigator.cookieEnabled) sessionStorage.setItem(KEY, given); // Changing the language drops the fragment.
const secret = given || (navigator.cookieEnabled && sessionStorage.getItem(KEY));
if (secret && !document.querySelector(".message.error")) {
  document.getElementById("secret").value = secret;
  document.getElementById("paste").hidden = true;
}
document.getElementById("secret").form.addEventListener("submit", () => sessionStorage.removeItem(KEY));
