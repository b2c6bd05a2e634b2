// Soft sounds, made on the spot.

// Each note is [start, seconds, from Hz, to Hz].
const TUNES = {
  clack: [[0.3, 0.05, 900, 250]],
  chickie: [[0.3, 0.07, 620, 480], [0.42, 0.07, 620, 480], [0.56, 0.22, 700, 1150]],
  turn: [[0.75, 0.25, 660, 660], [0.9, 0.35, 880, 880]],
  over: [[0.6, 0.3, 523, 523], [0.75, 0.3, 659, 659], [0.9, 0.5, 784, 784]],
  last: [[0.45, 0.12, 988, 988], [0.6, 0.12, 988, 988]],
  out: [[0.45, 0.1, 587, 784], [0.58, 0.1, 784, 988], [0.71, 0.45, 988, 1319]],
  win: [
    [1.3, 0.14, 523, 523],
    [1.45, 0.14, 659, 659],
    [1.6, 0.14, 784, 784],
    [1.75, 0.3, 1047, 1047],
    [2.05, 0.14, 784, 784],
    [2.2, 0.8, 1047, 1047],
  ],
  doorbell: [[0, 0.5, 784, 784], [0.35, 0.8, 622, 622]],
};

export const audio = globalThis.AudioContext && new AudioContext();

// Most browsers allow sound only once the player has touched the page, and take it away again when a tablet sleeps.
for (const touch of ["click", "keydown"]) addEventListener(touch, () => audio?.state === "running" || audio?.resume());

export function playTune(name) {
  if (audio?.state !== "running") return;
  for (const [delay, seconds, from, to] of TUNES[name]) {
    const [tone, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
    tone.type = "triangle";
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
