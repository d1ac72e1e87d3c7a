// Which snapshot a version takes, and which ones a browser keeps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Match, bestOf, worthKeeping } from '../../site/runtime/saves/releases.js';

/** `3.1` is a tagged build, and `3.1+a` an untagged one after it. */
const label = (build) => ({ build, version: `v${parseInt(build)}`, number: build.split('+')[0].split('.').map(Number), tagged: !build.includes('+') });

function taken(builds, version, number) {
  const { at, match } = bestOf(builds.map(label), { version, release: { ...label(number), build: 'built again' } });
  return match === Match.none ? undefined : builds[at];
}

test('a version named for a minor or a tag takes the saves of that release, and none of a later one', () => {
  const builds = ['3', '3.1', '3.1.2', '3.1.2+a', '3.2', '4'];
  assert.equal(taken(builds, 'v3.0', '3'), '3');
  assert.equal(taken(builds, 'v3.1', '3.1.4'), '3.1.2+a');
  assert.equal(taken(builds, 'v3.1.2', '3.1.2'), '3.1.2');
  assert.equal(taken(builds, 'v3', '3.2'), '3.2');
  assert.equal(taken(['3.2', '4'], 'v3.1', '3.1.2'), undefined);
  assert.equal(taken(['2', '3.2', '4'], 'v3', '3.1'), '3.2');
});

test("a year of daily deploys does not push out a release's saves", () => {
  let kept = [];
  for (const release of ['1', '2']) {
    for (const build of [release, ...Array.from({ length: 365 }, (_, day) => `${release}+${day}`)]) kept = worthKeeping([...kept, label(build)], false);
  }
  assert.deepEqual(kept.map(({ build }) => build), ['1', '1+0', '1+364', '2', '2+0', '2+364']);
});

test('past the bound, the last saves of each line stay longest', () => {
  const builds = ['1', '1.1', ...Array.from({ length: 30 }, (_, minor) => `2.${minor}`)].map(label);
  assert.equal(worthKeeping(builds, false).length, 16);
  assert.deepEqual(worthKeeping(builds, true).map(({ build }) => build), ['1.1', '2.29']);
});
