// Which modules of a Rust crate or of some JavaScript use which, read from the paths in the source.
import fs from 'node:fs';
import path from 'node:path';

/** `a::{b, c::{self, d}}` as `a::b`, `a::c` and `a::c::d`. */
function flatten(tree) {
  const expand = (_, prefix, items) => items.split(',').filter(Boolean).map((item) => prefix + item).join(',');
  let text = tree.replace(/ as \w+/g, '').replace(/\s/g, '');
  while (text.includes('{')) text = text.replace(/([\w:]*)\{([^{}]*)\}/, expand);
  return text.split(',').map((item) => item.replace(/::(self|\*)$/, ''));
}

function readModules(source) {
  const modules = new Map();
  for (const file of fs.readdirSync(source, { recursive: true }).filter((name) => /(?<!tests|main)\.rs$/.test(name))) {
    const name = `crate/${file}`.replace(/(\/mod|\/lib)?\.rs$/, '').replaceAll('/', '::');
    const code = fs.readFileSync(path.join(source, file), 'utf8').replace(/\/\/.*/g, '').split(/#\[cfg\(test\)\]\s*mod \w+ \{/)[0];
    const imports = [...code.matchAll(/^\s*(?:pub\S* )?use ([^;]+);/gm)].flatMap(([, tree]) => flatten(tree));
    modules.set(name, { imports, inline: code.match(/\b(crate|super)(::\w+)+\b(?!::)/g) ?? [] });
  }
  return modules;
}

/** The module that defines what `used` names in the module `from`. Nothing for another crate's item. */
function resolve(modules, from, used) {
  let at = from;
  for (const [index, part] of used.split('::').entries()) {
    if (part === 'crate') at = part;
    else if (part === 'super') at = at.slice(0, at.lastIndexOf('::'));
    else if (modules.has(`${at}::${part}`)) at += `::${part}`;
    else if (part !== 'self') {
      if (index === 0) return undefined;
      const imported = modules.get(at).imports.find((item) => item.endsWith(`::${part}`));
      return imported ? resolve(modules, at, imported) : at;
    }
  }
  return at;
}

/** For each module, the siblings that it or anything inside it uses. */
export function siblingUses(source) {
  const [modules, uses] = [readModules(source), new Map()];
  for (const [from, { imports, inline }] of modules) {
    for (const to of [...imports, ...inline].map((used) => resolve(modules, from, used)).filter(Boolean)) {
      const [ours, theirs] = [from.split('::'), to.split('::')];
      const fork = ours.findIndex((part, index) => part !== theirs[index]);
      if (fork < 0 || fork >= theirs.length) continue;
      const [user, used] = [ours, theirs].map((parts) => parts.slice(1, fork + 1).join('::'));
      uses.set(user, (uses.get(user) ?? new Set()).add(used));
    }
  }
  return uses;
}

/** The same for the files and folders of some JavaScript. An import of a type counts too. */
export function siblingImports(source) {
  const uses = new Map();
  for (const file of fs.readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.js'))) {
    for (const [, specifier] of fs.readFileSync(path.join(source, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
      const [ours, theirs] = [file, path.join(path.dirname(file), specifier)].map((it) => it.split(path.sep));
      const fork = ours.findIndex((part, index) => part !== theirs[index]);
      const [user, used] = [ours, theirs].map((parts) => parts.slice(0, fork + 1).join('/'));
      uses.set(user, (uses.get(user) ?? new Set()).add(used));
    }
  }
  return uses;
}

/** One cycle for each way back that a search of `uses` finds. */
export function cycles(uses) {
  const [found, done] = [[], new Set()];
  const visit = (name, trail) => {
    if (trail.includes(name)) found.push([...trail.slice(trail.indexOf(name)), name].join(' → '));
    else if (!done.has(name)) {
      uses.get(name)?.forEach((next) => visit(next, [...trail, name]));
      done.add(name);
    }
  };
  for (const name of uses.keys()) visit(name, []);
  return found;
}
