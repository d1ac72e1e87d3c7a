// What is taken for a credential, and what is not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { credentialRules } from '../../site/runtime/saves/credentials.js';

const { savedPart, isSavedCookie } = credentialRules({ credentials: ['passp*'] });
const saved = (key, value) => savedPart({ key, value })?.value;
const JWT = ['{"alg":"HS256"}', '{"sub":"io"}', 'signature'].map((part) => Buffer.from(part).toString('base64url')).join('.');

test('a credential is told by its name or by its shape', () => {
  const credentials = {
    'sb-abc-auth-token': '{}', 'firebase:authUser:key:[DEFAULT]': '{}', 'oidc.user:a:b': '{}', passphrase: 'x', refresh_token: 'x', 'my.authToken': 'x',
    token: 'f'.repeat(32), me: JWT, header: `Bearer ${JWT}`, quoted: `"${JWT}"`, hub: `gho_${'a'.repeat(36)}`,
    account: '{"access_token":"a","token_type":"bearer","expires_at":1,"user":{"email":"a"}}',
  };
  assert.deepEqual(Object.entries(credentials).filter(([key, value]) => saved(key, value) !== undefined), []);
});

test("a game's tokens, level passwords and base64 saves are saves, byte for byte", () => {
  const saves = { token: '12', tokens: 'f'.repeat(32), password: 'JUSTIN BAILEY', save: btoa('{"gold":500,"hero":"Io"}'), board: '{ "token": "hat", "big": 12345678901234567890, "gridToken": "x", "paidToken": "y" }', validToken: 'red' };
  for (const [key, value] of Object.entries(saves)) assert.equal(saved(key, value), value, key);
});

test('a save that holds a token loses only the token', () => {
  assert.equal(saved('persist:root', JSON.stringify({ game: '{"gold":5}', auth: JSON.stringify({ jwt: JWT }) })), JSON.stringify({ game: '{"gold":5}' }));
  const record = { gold: 5, when: new Date(1), cloud: { refreshToken: 'x', slot: 2 } };
  assert.deepEqual(saved(1, record), { gold: 5, when: new Date(1), cloud: { slot: 2 } });
  assert.equal(record.cloud.refreshToken, 'x');
});

test("a session's cookie is no save", () => {
  const names = ['sid', 'connect.sid', 'PHPSESSID', 'session_id', 'side', 'obsession', 'theme'];
  assert.deepEqual(names.filter((name) => isSavedCookie({ name, value: 'x' })), ['side', 'obsession', 'theme']);
});
