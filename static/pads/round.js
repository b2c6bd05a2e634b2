// Shows one round in the list of players. The server sends only the current one, and knows nothing of what is unsent.

const part = (id) => document.getElementById(id);

export function showRound(pad, round, isPicked) {
  if (!part("number")) return; // It is over, and this person cannot correct it.
  const double = pad.doubles[round - 1];
  part("number").textContent = round;
  part("opener").textContent = `${double}-${double}`;
  part("before").hidden = round <= pad.first;
  part("after").hidden = round >= pad.rounds;
  part("elsewhen").hidden = !isPicked || pad.isOver;
  part("unsent").hidden = !pad.unsent.length;
  for (const each of document.querySelectorAll("[data-for]")) each.hidden = (each.dataset.for === "start") !== !round;
  for (const button of document.querySelectorAll("[data-double]")) {
    const at = pad.doubles.indexOf(Number(button.dataset.double));
    button.classList.toggle("is-used", at < round - 1);
    button.setAttribute("aria-pressed", at === round - 1);
  }
  for (const [index, seat] of pad.seats.entries()) {
    const line = part(`line-${index}`);
    line.querySelector(".place").textContent = seat.place;
    line.querySelector(".total").textContent = seat.total;
    line.querySelector(".points").textContent = seat.points[round] ?? "";
    line.classList.toggle("is-absent", !seat.isIn[round]);
    line.classList.toggle("is-out", pad.out[round] === index);
    const isMine = (entry) => entry.kind !== "opener" && entry.seat === index;
    line.classList.toggle("is-unsent", pad.unsent.some(isMine));
  }
}
