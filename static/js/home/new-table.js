// Shows the house rules only when they are chosen.

const houseRules = document.getElementById("house-rules");

function update() {
  houseRules.hidden = houseRules.form.elements.preset.value !== "custom";
}

if (houseRules) {
  houseRules.form.addEventListener("change", update);
  addEventListener("pageshow", update);
  update();
}
