import { groupBy, Matching } from './matching.ts';
import type { FunctionOutline } from './outline.ts';

/** How alike two functions must be for that alone to pair them, from 0 to 1. */
const MIN_SIMILARITY = 0.6;
/** With more that are edited and have the same role, only their order is used. */
const MAX_COMPARED = 64;
/** How many tokens before a name tell one mention of it from another. */
const CONTEXT = 5;

type Functions = readonly FunctionOutline[];

/** Dice's coefficient of their pairs of adjacent tokens. */
function similarity(a: FunctionOutline, b: FunctionOutline): number {
  const [first, second] = [a, b].map(({ words }) => new Set(words.map((word, i) => `${words[i - 1]} ${word}`)));
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

/** Those of `others` that are most like a function. */
function closest(to: FunctionOutline, others: Functions): Functions {
  const scores = others.map((other) => similarity(to, other));
  const best = Math.max(...scores);
  return others.filter((_, i) => scores[i] === best);
}

/** Functions with one role, such as several that are passed to the same `addListener`. */
function matchRole(matching: Matching<FunctionOutline>, olds: Functions, news: Functions): void {
  const group = new Matching(olds, news);
  const isSameCount = olds.length === news.length;
  if (isSameCount) olds.forEach((old, i) => old.text === news[i].text && group.pair(old, news[i]));
  group.byEqual(({ text }) => text);
  const isInOrder = isSameCount && olds.every((old, i) => (group.pairs.get(old) ?? news[i]) === news[i]);
  const [edited, candidates] = [[...group.oldsLeft], [...group.newsLeft]];
  const isFew = edited.length + candidates.length <= MAX_COMPARED;
  edited.forEach((old, i) => {
    const best = isFew ? closest(old, candidates) : candidates;
    if (isInOrder && best.includes(candidates[i])) return group.pair(old, candidates[i]);
    if (!isFew || best.length !== 1 || similarity(old, best[0]) < MIN_SIMILARITY) return;
    const back = closest(best[0], edited);
    if (back.length === 1 && back[0] === old) group.pair(old, best[0]);
  });
  for (const [old, next] of group.pairs) matching.pair(old, next);
}

/** Where a function is mentioned as a value, as in `handler(self, self.onTap)`: the tokens before each such place. */
function mentionsOf({ name }: FunctionOutline, all: Functions): string | undefined {
  const word = name?.split('.').at(-1);
  const places = all.flatMap(({ words }) =>
    words.flatMap((each, i) =>
      each === word && words[i + 1] !== '(' && words[i + 1] !== '=' ? words.slice(Math.max(0, i - CONTEXT), i) : [],
    ),
  );
  return places.length > 0 ? places.join(' ') : undefined;
}

/** Equal text shows that two functions are one only if they do something. */
const textOf = ({ node, text }: FunctionOutline): string | undefined => (node.body.length > 0 ? text : undefined);

/** The functions that one function makes, or the top level. */
function matchSiblings(olds: Functions, news: Functions): Map<FunctionOutline, FunctionOutline> {
  const matching = new Matching(olds, news);
  const byRole = groupBy(news, ({ role }) => role);
  for (const [role, group] of groupBy(olds, (each) => each.role)) {
    const others = byRole.get(role) ?? [];
    if (group.length === 1 && others.length === 1) matching.pair(group[0], others[0]);
    else matchRole(matching, group, others);
  }
  matching.byUnique(textOf);
  matching.byUnique(({ shape }) => shape);
  const isLeft = (each: FunctionOutline): boolean => matching.oldsLeft.has(each) || matching.newsLeft.has(each);
  const before = new Set(olds);
  matching.byUnique((each) => (isLeft(each) ? mentionsOf(each, before.has(each) ? olds : news) : undefined));
  return matching.pairs;
}

/**
 * Which function of a new source each function of the old one has become, also if it was renamed or moved. One that
 * cannot be told with confidence has no entry: to run the wrong body is worse than to keep the old one.
 */
export function matchFunctions(olds: Functions, news: Functions): Map<FunctionOutline, FunctionOutline> {
  const matching = new Matching(olds, news);
  const descend = (before: Functions, after: Functions): void => {
    for (const [old, next] of matchSiblings(before, after)) {
      matching.pair(old, next);
      descend(old.children, next.children);
    }
  };
  const atTopLevel = (all: Functions): Functions => all.filter(({ parent }) => !parent);
  descend(atTopLevel(olds), atTopLevel(news));
  // These have moved from one function into another.
  matching.byUnique((each) => each.parent && `${each.role} ${each.text}`);
  return matching.pairs;
}
