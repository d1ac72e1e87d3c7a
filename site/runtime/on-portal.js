// Runs first in each script of a site on a portal. See `site/src/layout/portal.rs`.

/**
 * Gives `written` the site's real path, to which `up` leads from this script's file or page.
 * @type {(written: Config, up: string) => Config}
 */
export function onPortal(written, up) {
  const script = /** @type {any} */ (globalThis.document?.currentScript);
  const address = new URL(up, new URL(script?.src ?? script?.href.baseVal ?? '', location.href)).pathname;
  const { site, home = site } = written;
  const config = JSON.parse(JSON.stringify(written).split(`"${site}`).join(`"${address}`));
  return { ...config, portal: { site, home, address } };
}
