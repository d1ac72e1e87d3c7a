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
  tag?: string | null;
}

/** `versions/catalog.json`. `takenBack` has the `build` of each release that a rollback took back, newest last. */
interface Catalog {
  takenBack?: string[];
}

interface BackupSettings {
  app: string;
  hasAppId?: boolean;
  backupMegabytes?: number;
  credentials?: string[];
}

/** What decides where a game's saves are, and where they come from. */
interface SavingGame extends BackupSettings {
  home: string;
  site: string;
  version: string | null;
  frozen: boolean;
  release: Release;
  superseded?: boolean;
  inherit?: string[];
  preview?: string | null;
  /** The site's real path, where that is not `site`. */
  address?: string;
  /** The gallery has found its saves, but the site no longer has it. */
  isGone?: boolean;
}

/** On a portal: the paths under which saves are stored, and the site's real one. These make a config a `SavingGame`. */
interface Portal {
  site: string;
  home: string;
  address: string;
}

interface Config extends Routes, BackupSettings {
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
  portal?: Portal;
  /** Only a worker that is made from a blob is told this. */
  origin?: string;
}

interface TodaysConfig
  extends
    BackupSettings,
    Pick<Config, 'site' | 'shared' | 'own' | 'version' | 'release' | 'switcher' | 'app' | 'settings'> {
  listingWorkers?: string[];
  portal?: Portal;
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

/** Whether the bundle is the script that stands inside today's pages. Its patches are never taken back. */
declare const IN_PAGE: boolean;

/** Only workers have this. */
declare function importScripts(...urls: string[]): void;

declare module '*.css' {
  const text: string;
  export default text;
}
