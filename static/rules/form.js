// Shows the house rules only when they are chosen, and sums up whatever is.

const TYPING_MS = 200; // So that the 1 of 100 is not complained of.
const houseRules = document.getElementById("house-rules");
const summary = document.getElementById("summary");
let asked = "";
let timer;

async function sumUp() {
  clearTimeout(timer);
  const fields = new URLSearchParams(new FormData(houseRules.form));
  for (const name of ["csrfmiddlewaretoken", "name", "save_as"]) fields.delete(name);
  const query = String(fields);
  if (query === asked) return;
  asked = query;
  const answer = await fetch(`${summary.dataset.source}?${query}`).then((reply) => reply.json()).catch(() => null);
  if (query !== asked) return;
  if (!answer) asked = "";
  // A refused form already has each problem beside its field.
  const beside = [...document.querySelectorAll(".errorlist li")].map((error) => error.textContent);
  const lines = answer?.problems?.filter((problem) => !beside.includes(problem)) ?? answer?.sentences ?? [];
  summary.hidden = !lines.length;
  summary.textContent = lines.join(" ");
  summary.classList.toggle("error", Boolean(answer?.problems));
}

// So that "House rules" starts from whatever was picked last, with no unusual choice folded away.
function fillIn(preset) {
  const offered = JSON.parse(document.getElementById("preset-answers").textContent);
  const rare = document.getElementById("rare");
  rare.open = false;
  for (const [name, value] of Object.entries(offered[preset] ?? {})) {
    const field = houseRules.form.elements[name];
    field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
    if (value !== offered.classic[name] && rare.querySelector(`[name="${name}"]`)) rare.open = true;
  }
}

function showUsualClock() {
  const { clock_seconds: clock, is_public: isPublic, is_rated: isRated } = houseRules.form.elements;
  const hasClock = isPublic?.checked || isRated?.checked || "isTimed" in houseRules.form.dataset;
  clock.options[0].text = hasClock ? clock.dataset.usualAmongStrangers : clock.dataset.usual;
}

function update() {
  showUsualClock();
  const { preset, hand, suits_hand: suitsHand } = houseRules.form.elements;
  houseRules.hidden = preset.value !== "custom";
  if (houseRules.hidden) fillIn(preset.value);
  hand.disabled = hand.closest(".field").hidden = suitsHand.checked;
  sumUp();
}

if (houseRules) {
  houseRules.form.addEventListener("change", update);
  houseRules.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(sumUp, TYPING_MS);
  });
  addEventListener("pageshow", update);
  update();
}
