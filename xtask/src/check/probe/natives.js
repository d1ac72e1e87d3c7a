// What the probe needs of the browser, taken before the game or the runtime can replace it.

export const view = /** @type {any} */ (globalThis);
export const realTimeout = view.setTimeout.bind(view);
export const realFrame = view.requestAnimationFrame?.bind(view);
export const realNow = performance.now.bind(performance);

/**
 * Puts `around` in place of each of `owner`'s methods that `names` lists.
 * @param {any} owner
 * @param {string} names
 * @param {(native: Function, self: any, args: any[]) => unknown} around
 */
export function intercept(owner, names, around) {
  for (const name of names.split(' ')) {
    if (typeof owner?.[name] === 'function') owner[name] = new Proxy(owner[name], { apply: around });
  }
}

/** @type {<T>(job: () => T) => T | undefined} */
export const attempt = (job) => {
  try {
    return job();
  } catch {
    return undefined;
  }
};

const taskChannel = new MessageChannel();
/** @type {(() => void)[]} */
const awaitingTask = [];
taskChannel.port1.onmessage = () => awaitingTask.shift()?.();
/** Lets the page's promises and messages run. @type {() => Promise<void>} */
export const nextTask = () => new Promise((resolve) => (awaitingTask.push(resolve), taskChannel.port2.postMessage(0)));
