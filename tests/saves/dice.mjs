/** How many seeds each model test tries. */
export const HISTORIES = process.env.PERENNIAL_TEST_ALL ? 1000 : 200;

/** Seeded choices, for a random history. */
export class Dice {
  constructor(seed) {
    this.seed = Math.imul(seed, 2654435761);
  }

  below = (bound) => ((this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0) >>> 8) % bound;
  pick = (list) => list[this.below(list.length)];
}
