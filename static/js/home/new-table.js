// Shows the house rules only when they are chosen, and sums up whatever is.

const houseRules = document.getElementById("house-rules");
const summary = document.getElementById("summary");
const savedAnswers = document.getElementById("saved-answers");
let asked = "";

async function sumUp(form) {
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "name", "save_as"]) fields.delete(name);
  const query = (asked = String(fields));
  const answer = await fetch(`${summary.dataset.source}?${query}`).then((reply) => reply.json()).catch(() => null);
  if (query !== asked) return;
  summary.hidden = !answer;
  summary.textContent = (answer?.problems ?? answer?.sentences ?? []).join(" ");
  summary.classList.toggle("error", Boolean(answer?.problems));
}

/** So that "House rules" can start from the saved ones that were picked last. */
function fillIn({ target }) {
  const answers = target.name === "preset" && JSON.parse(savedAnswers.textContent)[target.value];
  for (const [name, value] of Object.entries(answers || {})) {
    const field = houseRules.form.elements[name];
    field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
}

function update() {
  const { preset, hand, suits_hand: suitsHand } = houseRules.form.elements;
  houseRules.hidden = preset.value !== "custom";
  hand.disabled = hand.closest(".field").hidden = suitsHand.checked;
  sumUp(houseRules.form);
}

if (houseRules) {
  houseRules.form.addEventListener("change", fillIn);
  houseRules.form.addEventListener("change", update);
  addEventListener("pageshow", update);
  update();
}
