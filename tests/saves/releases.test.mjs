// Which backup a version takes, and which ones a browser keeps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bytesOf } from '../../site/runtime/backups/ledger.js';
import { Match, bestOf } from '../../site/runtime/backups/releases.js';
import { thinned } from '../../site/runtime/backups/thinning.js';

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

const [MB, ROOM] = [1e6, 64e6];

/** What is left after each of `builds` in turn has had a backup of `sizeOf(build)` bytes. */
function keptOf(builds, sizeOf) {
  let kept = [];
  for (const [date, build] of builds.slice(0, -1).entries()) {
    const parts = [{ kind: 'keys', name: '', pieces: [{ id: `keys ${date}`, bytes: 100 }] }, { kind: 'database', name: 'saves', pieces: [{ id: `${date}`, bytes: sizeOf(build) }] }];
    kept = thinned([...kept, { id: `${date}`, site: '/', home: '/', reason: 'update', label: label(build), next: label(builds[date + 1]), date, parts, leftOut: [] }], ROOM);
    assert.ok(bytesOf(kept) <= ROOM);
  }
  return kept.filter(({ leftOut }) => !leftOut.length).map((backup) => backup.label.build);
}

test("a year of daily deploys does not push out a release's saves", () => {
  const kept = keptOf(['1', '1.1', '2'].flatMap((release) => [release, ...Array.from({ length: 365 }, (_, day) => `${release}+${day}`)]), () => 1000);
  assert.deepEqual(['1', '1.1', '1.1+364', '2', '2+363'].filter((build) => !kept.includes(build)), []);
  assert.ok(kept.length < 40);
});

test('large saves keep the last of each line and the newest, and leave the game room', () => {
  assert.deepEqual(keptOf(['1', '1.1', '2', '2.1', '2.2', '2.3', '2.4'], () => 20 * MB), ['1.1', '2.2', '2.3']);
  assert.deepEqual(keptOf(['1', '1.1', '1.2', '1.3', '1.4', '1.5'], () => 20 * MB), ['1.3', '1.4']);
});

test('where only one fits, it is not the one that a bad release wrote', () => {
  assert.deepEqual(keptOf(['1', '1.1', '1'], () => 40 * MB), ['1']);
  assert.ok(keptOf(['1', '1.1', '1.2', '1.3', '1.4', '1.5'], (build) => (build === '1' ? 40 * MB : 1000)).includes('1'));
});
