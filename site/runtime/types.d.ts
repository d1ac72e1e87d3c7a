/** Mirrors `Config` and `Routes` in `site/src/runtime.rs`, where each field is explained. */
interface Config {
  home: string;
  site: string;
  shared: string[];
  own: string[];
  nested: string[];
  services: string[];
  outside: [string, string][];
  formerBases: string[];
  version: string | null;
  frozen: boolean;
  superseded: boolean;
  inherit: string[];
  keepsServiceWorker: boolean;
  switcher: boolean;
  app: string;
  settings: Record<string, unknown>;
}

/** A window or a worker. Which interfaces it has depends on its kind and on the browser. */
type Scope = typeof globalThis & Record<string, any>;

/** Returns a URL's new address, or the very value that it was given when that need not change. */
type Move = (url: any) => any;

/** The tool wraps each bundle as `(function perennialRuntime(PERENNIAL_CONFIG) { … })({ … })`. */
declare const PERENNIAL_CONFIG: Config;
declare function perennialRuntime(config: Config): void;

/** Fixed for each bundle, so that a page loads only the half of the runtime that it needs. */
declare const FROZEN: boolean;

type Extras = typeof import('./extras.js');

declare module '*.css' {
  const text: string;
  export default text;
}
