// The network goes first, unless it fails or stalls and there is a copy.

const LONGEST_WAIT_MS = 2500;
/** After a stall, how long each copy is used at once. A page loads many files in a row. */
const STALL_MS = 20_000;
let stalledUntil = 0;

/** @type {(fetching: Promise<Response>, find: () => Promise<Response | undefined>) => Promise<Response>} */
export function freshOrKept(fetching, find) {
  const kept = () => find().catch(() => undefined);
  return new Promise((resolve) => {
    const timer = setTimeout(
      async () => {
        const copy = await kept();
        if (!copy) return;
        if (Date.now() >= stalledUntil) stalledUntil = Date.now() + STALL_MS;
        resolve(copy);
      },
      Date.now() < stalledUntil ? 0 : LONGEST_WAIT_MS,
    );
    void fetching
      .catch(() => Response.error())
      .then(async (fresh) => {
        clearTimeout(timer);
        const hasFailed = fresh.type === 'error' || fresh.status >= 500;
        if (!hasFailed) stalledUntil = 0;
        resolve((hasFailed && (await kept())) || fresh);
      });
  });
}
