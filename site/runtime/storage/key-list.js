// A game's keys in one order. A loop over `key(i)` that removes some of them must not list them again at each turn.

/**
 * @param {import('../saves/area.js').Area} area The list is made again when another window has changed this.
 * @param {() => string[]} listAll
 */
export function keyList(area, listAll) {
  /** @type {string[] | undefined} */
  let sorted;
  let othersCount = 0;
  return {
    all() {
      const count = area.othersCount();
      if (!sorted || count !== othersCount) sorted = listAll().sort();
      othersCount = count;
      return sorted;
    },

    /** @type {(key: string, isPresent: boolean) => void} */
    update(key, isPresent) {
      if (!sorted) return;
      const at = placeOf(key, sorted);
      if (isPresent && sorted[at] !== key) sorted.splice(at, 0, key);
      if (!isPresent && sorted[at] === key) sorted.splice(at, 1);
    },

    forget() {
      sorted = undefined;
    },
  };
}

/** @type {(key: string, sorted: string[]) => number} */
function placeOf(key, sorted) {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
