// The pad as the server last showed it, with this phone's own entries written in. games/pads has the same sums.

import { ahead } from "./outbox.js";

let latest; // It outlasts a pad that is deleted.

export function readScores() {
  latest = document.getElementById("pad")?.dataset.pad ?? latest;
  const pad = JSON.parse(latest);
  pad.unsent = ahead(pad.version).filter((entry) => {
    write(pad, entry);
    return entry.isUnsent;
  });
  for (const seat of pad.seats) {
    seat.total = pad.counted.reduce((sum, round) => sum + (seat.isIn[round] ? seat.points[round] ?? 0 : 0), 0);
  }
  const stayed = pad.seats.filter((seat) => !seat.hasLeft);
  for (const seat of pad.seats) {
    seat.place = 1 + stayed.filter((other) => seat.hasLeft || other.total < seat.total).length;
  }
  return pad;
}

function write(pad, { kind, round, seat, value, was = null }) {
  if (kind === "opener") return openWith(pad, round, value);
  if (pad.seats[seat].points[round] !== was) return; // The server will hold it, and keep the cell.
  pad.seats[seat].points[round] = kind === "out" ? 0 : value;
  if (kind === "out" && ![undefined, seat].includes(pad.out[round]) && pad.keepsScore && !pad.isOver) {
    pad.seats[pad.out[round]].points[round] = null;
  }
  if (kind === "out") pad.out[round] = seat;
  else if (pad.out[round] === seat) delete pad.out[round];
}

function openWith({ doubles, seats }, round, double) {
  const [at, place] = [round - 1, doubles.indexOf(double)];
  const isLaterScored = seats.some((seat) => seat.points.slice(round + 1).some((points) => points !== null));
  if (place < at || isLaterScored) [doubles[at], doubles[place]] = [double, doubles[at]];
  else doubles.splice(at, 0, ...doubles.splice(place, 1));
}

export function currentRound(pad) {
  for (let round = 1; round < pad.rounds; round++) {
    if (pad.seats.some((seat) => seat.isIn[round] && seat.points[round] === null)) return round;
  }
  return pad.rounds;
}

// The seats after this one, and round again, that have no score yet.
export function emptyAfter(pad, round, seat) {
  const others = pad.seats.map((_, step) => (seat + step) % pad.seats.length).slice(1);
  return others.filter((index) => pad.seats[index].isIn[round] && pad.seats[index].points[round] === null);
}

export function isDoubtful(pad, round, seat, points) {
  const others = pad.seats.reduce((sum, other, index) => sum + (index === seat ? 0 : other.points[round] ?? 0), 0);
  return round > 0 && (pad.gaps.includes(points) || 2 * points > pad.most || points + others > pad.most);
}
