// This game uses up the minute that a visit's frames may take.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DRAW, kinds, page, project, verdicts } from './checked.mjs';

test('a game with slow frames gets a shorter visit, and passes', async (t) => {
  // A check holds the usual clocks, but not the date of a new `File`.
  const work = `const real = () => new File([], '').lastModified; setInterval(() => { for (const end = real() + 2500; real() < end; ); }, 16)`;
  const { v1 } = await verdicts(project(t, { v1: page(`${DRAW}<script>${work}</script>`) }), 'v1');
  assert.deepEqual([v1.faults, kinds(v1.warnings)], [[], ['shortened game']]);
});
