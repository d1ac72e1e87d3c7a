/** Waits until `condition` gives something truthy, and returns that. */
export async function until(condition, longestMs = 60_000) {
  const deadline = Date.now() + longestMs;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`never held: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
