import { openChunk } from '../../sandbox/index.ts';

/** Runs source as the body of an entry, and gives the outcome. */
export function attempt(body, options, ...args) {
  return openChunk(`function main(...) ${body}\nend`, { name: 'npc.lua', ...options }).call('main', ...args);
}

/** The results of an entry that must succeed. */
export function results(body, options, ...args) {
  const outcome = attempt(body, options, ...args);
  if (!outcome.ok) throw new Error(outcome.failure.message);
  return outcome.values;
}

/** The name of the limit that an entry passes, or else how it ended. */
export function limitOf(body, options, ...args) {
  const outcome = attempt(body, options, ...args);
  return outcome.ok ? 'finished' : (outcome.failure.limit ?? outcome.failure.message);
}
