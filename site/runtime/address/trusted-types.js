// Under Trusted Types, a value that the game vouched for must still be trusted after its URLs move.
import { attempt } from '../patch.js';

const KINDS = ['HTML', 'ScriptURL', 'Script'];

/** @type {(scope: Scope) => (given: any, changed: any) => any} */
export function truster({ trustedTypes }) {
  const same = (/** @type {string} */ text) => text;
  // Made now, because a page's policy may allow only names of its own once it is in force.
  const policy = attempt(() =>
    trustedTypes?.createPolicy('perennial', { createHTML: same, createScriptURL: same, createScript: same }),
  );
  return (given, changed) => {
    if (given === changed || typeof given === 'string') return changed;
    if (changed === `${given}`) return given;
    const kind = policy && KINDS.find((name) => trustedTypes[`is${name}`](given));
    return kind ? policy[`create${kind}`](changed) : changed;
  };
}
