// Gives a frozen version's cookies its own names and its own path, where no other version sees them.
import { namespace } from './namespace.js';
import { wrap, wrapGetter, wrapSetter } from './patch.js';

/** @type {(scope: Scope, config: Config, move: Move) => void} */
export function isolateCookies(scope, config, move) {
  const { hide, showAll, showNamed } = namespace(config);
  const pathOf = (/** @type {string} */ path) => move(origin + path).slice(origin.length);
  wrapGetter(scope.Document?.prototype, 'cookie', (all) => showAll(all.split('; ')).join('; '));
  wrapSetter(scope.Document?.prototype, 'cookie', (cookie) =>
    hide(`${cookie}`.trim())
      .replace(/(;\s*path\s*=\s*)(\/[^;\s]*)/gi, (_, key, path) => key + pathOf(path))
      // The default path would be `/v1`, and so another cookie than one set for `/`. A later `path` wins.
      .replace(/;|$/, `;path=${location.pathname.replace(/[^/]*$/, '')}$&`),
  );

  const store = scope.CookieStore?.prototype;
  /** @type {(args: any[]) => { name: string, path?: string }} */
  const optionsOf = ([name, value]) => (typeof name === 'object' ? name : { name, value });
  wrap(store, 'set delete', (native, args) => {
    const options = optionsOf(args);
    return native({ ...options, name: hide(options.name), path: pathOf(options.path ?? '/') });
  });
  wrap(store, 'getAll', async (native, args) => {
    const { name } = optionsOf(args);
    return showNamed(await native()).filter((cookie) => cookie.name === (name ?? cookie.name));
  });
  wrap(store, 'get', async (_, args, self) => (await self.getAll(...args))[0] ?? null);
  for (const list of ['changed', 'deleted']) wrapGetter(scope.CookieChangeEvent?.prototype, list, showNamed);
}
