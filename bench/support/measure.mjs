// What every benchmark needs.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs `job` with a stand-in for a test, so that the tests' helpers can be used and still tidy up. */
export async function scoped(job) {
  const cleanups = [];
  try {
    return await job({ after: (cleanup) => cleanups.unshift(cleanup) });
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}
