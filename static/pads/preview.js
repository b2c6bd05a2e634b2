// An import's preview. Its cells are radio buttons, so it all works without this, less handily.

import { showAddress } from "../common/address.js";

const part = (id) => document.getElementById(id);
const [form, grid] = [part("preview"), part("grid")];
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let cell = null;

function showChosen() {
  cell = grid.querySelector("input:checked");
  part("mending").disabled = !cell;
  part("restore").hidden = !(cell && "mended" in cell.dataset);
  if (!cell) return;
  part("address").textContent = cell.dataset.address;
  part("text").value = cell.dataset.text;
}

// What was typed for one cell is sent before another takes its place.
function choose({ target }) {
  if (!cell || ["", cell.dataset.text].includes(part("text").value)) return showChosen();
  const [at] = target.value.split(" ");
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "at", value: at }));
  cell.checked = true;
  form.submit();
}

// Left to themselves, up and down would go along the row.
function move(event) {
  const square = event.target.closest("td");
  const isTyped = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (event.key === "Enter" || isTyped) {
    if (!isTyped) event.preventDefault();
    event.target.click();
    part("text").focus();
    return part("text").select();
  }
  step(event, square);
}

function step(event, square) {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const row = grid.tBodies[0].rows[square.parentElement.sectionRowIndex + down];
  const next = row?.cells[square.cellIndex + across]?.querySelector("input");
  next?.focus();
  next?.click();
}

// Inside its own frame, so that the page stays where it is.
function reveal(element, frame) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(inner.left - outer.left - (outer.width - inner.width) / 2, inner.top - outer.top - outer.height / 2);
}

if (grid) {
  grid.addEventListener("change", choose);
  grid.addEventListener("keydown", move);
  // Left and right stay in the text, as in a spreadsheet.
  part("text").addEventListener("keydown", (event) => STEPS[event.key]?.[0] && step(event, cell.closest("td")));
  showChosen();
  reveal(grid.querySelector("input:checked"), grid.parentElement);
  reveal(part("tabs")?.querySelector("[aria-current]"), part("tabs"));
}

// The first look is the answer to the upload, which a reload would send again.
if (location.pathname !== new URL(form.action).pathname) showAddress(form.action);
