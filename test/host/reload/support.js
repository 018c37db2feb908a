import { expect } from 'vitest';
import { play } from '../../support/game.js';

/** A game whose modules are `sources` by name. `edit` reloads one with some text replaced, and expects that to work. */
export async function playModules(sources, main, options) {
  const files = Object.entries(sources).map(([name, source]) => [`src/${name.replaceAll('.', '/')}.lua`, source]);
  const game = await play(main, Object.fromEntries(files), options);
  const running = { ...sources };

  function tryEdit(name, ...pairs) {
    let source = running[name];
    for (let i = 0; i < pairs.length; i += 2) {
      expect(source).toContain(pairs[i]);
      source = source.replace(pairs[i], pairs[i + 1]);
    }
    const result = game.runtime.reload(name, source);
    if (result.ok) running[name] = source;
    return result;
  }

  function edit(...args) {
    const result = tryEdit(...args);
    expect(result.message).toBeUndefined();
    return result.report;
  }

  const fire = (event) => game.lua(`director:getEventDispatcher():dispatchCustomEvent("${event}")`);
  return { ...game, edit, tryEdit, fire };
}
