/** Where this document's clock and random numbers start. The driver wraps the bundle in a function that is given it. */
declare const START: { date: number; seed: number; /** In a worker: runs `drawing-worker.js`. */ takeClock(): void };
