// The same random numbers at every visit. This file also runs in workers.

let randomState = START.seed;

/** Starts the sequence anew, so that one draw more or less does not change all the later ones. @param {number} moment */
export function reseed(moment) {
  randomState = Math.imul(START.seed + 1, 0x9e3779b1) ^ Math.imul(moment, 0x85ebca6b);
}

/** A counter, scrambled by MurmurHash3's finalizer. */
function randomWord() {
  let word = (randomState = (randomState + 0x9e3779b9) | 0);
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

reseed(0);
const realRandom = Math.random;
const setRandom = (/** @type {unknown} */ value) => Object.defineProperty(Math, 'random', { value, writable: true, configurable: true });
// The runtime takes its own `random` before the game runs. What it draws then or later must not shift the game's numbers.
Object.defineProperty(Math, 'random', {
  configurable: true,
  get: () => ('document' in globalThis && !('perennial' in globalThis) ? realRandom : setRandom(() => randomWord() / 2 ** 32).random),
  set: setRandom,
});
Crypto.prototype.getRandomValues = (/** @type {any} */ array) => {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] = randomWord();
  return array;
};
Crypto.prototype.randomUUID = () =>
  /** @type {any} */ ('xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => (randomWord() % 16).toString(16)));
