/** These mirror the types of the same names in `site/src`, where each field is explained. */
interface Routes {
  home: string;
  built: string;
  inPlace: boolean;
  site: string;
  shared: string[];
  own: string[];
  nested: string[];
  services: string[];
  backends: string[];
  outside: [string, string][];
  formerBases: string[];
}

interface RoutedGame extends Routes {
  frozen: boolean;
  fallback: string;
  onlyFolder: string | null;
  pages: string[];
}

interface OfflineConfig {
  home: string;
  site: string;
  listHash: string;
  runtimeHash: string;
  bytes: number;
  entry: string;
  fallback: string | null;
  services: string[];
  isolates: boolean;
}

interface Signpost {
  name: string;
  folder: string;
  entry: string;
}

type Corner = 'top-left' | 'top-right' | 'bottom-left' | 'bottom-right';

interface Release {
  build: string;
  commit: string | null;
  number: number[] | null;
  tagged: boolean;
}

/** `versions/catalog.json`. `takenBack` has the `build` of each release that a rollback took back, newest last. */
interface Catalog {
  takenBack?: string[];
}

interface Config extends Routes {
  originals: [string, string][];
  spellings: Record<string, string[]> | null;
  editedDigests: string[];
  sharedFiles: Record<string, Record<string, string>>;
  needsIsolation: boolean;
  server: string | null;
  version: string | null;
  frozen: boolean;
  preview: string | null;
  release: Release;
  superseded: boolean;
  inherit: string[];
  keepsServiceWorker: boolean;
  switcher: boolean | Corner;
  aliases: string[];
  app: string;
  settings: Record<string, unknown>;
  /** Only a worker that is made from a blob is told this. */
  origin?: string;
}

interface TodaysConfig extends Pick<
  Config,
  'site' | 'shared' | 'own' | 'version' | 'release' | 'switcher' | 'app' | 'settings'
> {
  listingWorkers?: string[];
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

/** Only workers have this. */
declare function importScripts(...urls: string[]): void;

declare module '*.css' {
  const text: string;
  export default text;
}
