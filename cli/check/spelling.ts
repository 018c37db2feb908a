import { distance } from 'fastest-levenshtein';

const MAX_EDITS = 2;

/** The end of a finding's message: the known name that is a slip of the fingers away, if there is one. */
export function didYouMean(name: string, known: Iterable<string>, prefix = ''): string {
  let best: string | undefined;
  let least = Math.min(MAX_EDITS, Math.floor((name.length + 1) / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best === undefined ? '' : `; did you mean ${prefix}${best}?`;
}
