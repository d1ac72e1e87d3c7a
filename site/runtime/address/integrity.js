// Answers for the hashes of edited files, where a game puts them together at run time.

/**
 * Metadata that names an edited file as it was built would refuse it now, and is left out.
 * @type {(config: Config) => (metadata: string) => string}
 */
export const integrityEditor =
  ({ editedDigests }) =>
  (metadata) => {
    // Browsers also take the URL-safe alphabet.
    const digests = metadata
      .split(/\s+/)
      .map((hash) => hash.slice('sha256-'.length).replaceAll('-', '+').replaceAll('_', '/'));
    return digests.some((digest) => editedDigests.some((start) => digest.startsWith(start))) ? '' : metadata;
  };
