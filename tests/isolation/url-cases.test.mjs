// The runtime moves URLs as the tool does: both run one table.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { ORIGIN } from '../support/page-globals.mjs';
import { mover } from '../../site/runtime/urls.js';

const NO_ROUTES = { built: '/', shared: [], own: [], nested: [], services: [], backends: [], outside: [], formerBases: [] };

for (const { about, routes, urls } of JSON.parse(fs.readFileSync(new URL('../../site/src/layout/url-cases.json', import.meta.url)))) {
  test(`URLs lead where the table says: ${about}`, () => {
    const move = mover({ ...NO_ROUTES, ...routes }, () => ORIGIN + routes.home);
    assert.deepEqual(Object.fromEntries(Object.keys(urls).map((url) => [url, move(url).replace(ORIGIN, '')])), urls);
  });
}
