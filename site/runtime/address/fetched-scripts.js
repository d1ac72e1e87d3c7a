// A loader fetches a script as data, checks it, and then runs its text. What runs should be the form that the tool
// edited with a parser, and not what `code.js` can make of the text.

/** A loader runs what it has just fetched, so older ones give their memory back. */
const MOST_SCRIPTS = 16;

export function fetchedScripts() {
  /** @type {{ built: string, edited: string, builtBytes: number }[]} */
  const scripts = [];
  return {
    /** @type {(built: string, edited: string) => void} */
    note(built, edited) {
      if (scripts.some((script) => script.built === built)) return;
      scripts.unshift({ built, edited, builtBytes: new TextEncoder().encode(built).length });
      scripts.splice(MOST_SCRIPTS);
    },

    /**
     * The edited form of `source`, if that is such a script with at most a comment after it, such as its `sourceURL`.
     * @type {(source: string) => string | undefined}
     */
    editedForm(source) {
      const script = scripts.find(
        ({ built }) => source.startsWith(built) && /^\s*(\/\/.*\s*)?$/.test(source.slice(built.length)),
      );
      return script && `${script.edited}\n${source.slice(script.built.length)}`;
    },

    /** @param {number} bytes */
    hasOneOfSize: (bytes) => scripts.some(({ builtBytes }) => builtBytes === bytes),
  };
}

/** @typedef {ReturnType<typeof fetchedScripts>} FetchedScripts */
