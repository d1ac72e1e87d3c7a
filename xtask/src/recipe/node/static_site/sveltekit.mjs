// A SvelteKit adapter that writes a single-page app, and the module hook that puts it in place of a host's adapter.
// The hook leaves the project's own files as they are, for a working tree.
import { existsSync } from 'node:fs';

const FOR_A_SERVER = /@sveltejs\/adapter-(auto|node|vercel|netlify|cloudflare|cloudflare-workers)(\/|$)/;

/** @type {import('node:module').ResolveHook} */
export const resolve = (specifier, context, next) =>
  FOR_A_SERVER.test(specifier) ? { url: import.meta.url, shortCircuit: true } : next(specifier, context);

/**
 * What is used of https://svelte.dev/docs/kit/@sveltejs-kit#Builder.
 * @typedef {object} Builder
 * @property {Record<string, (argument: unknown) => Promise<void>>} [utils] All that there was in 2021.
 * @property {(folder: string) => void} writeClient
 * @property {(folder: string) => void} [writeStatic] Only before SvelteKit 1.
 * @property {(folder: string, options?: { fallback: string }) => void} writePrerendered
 * @property {(file: string) => Promise<void>} [generateFallback] From SvelteKit 1 on.
 * @property {{ id: string, prerender: boolean | 'auto' }[]} [routes]
 */

export default () => ({
  name: 'perennial',
  /** @param {Builder} builder */
  async adapt(builder) {
    const folder = String(process.env.PERENNIAL_STATIC_SITE);
    if (builder.utils) {
      builder.utils.copy_static_files(folder);
      builder.utils.copy_client_files(folder);
      return builder.utils.prerender({ dest: folder, fallback: 'index.html' });
    }
    builder.writeClient(folder);
    builder.writeStatic?.(folder);
    if (!builder.generateFallback) return builder.writePrerendered(folder, { fallback: 'index.html' });
    builder.writePrerendered(folder);
    if (!existsSync(`${folder}/index.html`)) await builder.generateFallback(`${folder}/index.html`);
    const hasOtherRoutes = builder.routes?.some(({ id, prerender }) => id !== '/' && prerender !== true) ?? true;
    if (hasOtherRoutes) await builder.generateFallback(`${folder}/200.html`);
  },
});
