const NUMBER = /(-?\d+(?:\.\d+)?)/;

/** The values of each `name<TAB>values` line, by name. A line that starts with `#` is a comment. */
export function readValues(text) {
  const values = new Map();
  for (const [, name, value] of text.matchAll(/^([^#\t\n][^\t\n]*)\t(.*)$/gm)) {
    if (values.has(name)) throw new Error(`two lines are named ${name}`);
    values.set(name, value);
  }
  return values;
}

/** Whether two lines differ by rounding at most: Cocos computes in single precision. */
export function agree(expected, actual) {
  const [left, right] = [expected.split(NUMBER), actual.split(NUMBER)];
  const isNear = (a, b) => Math.abs(a - b) <= 0.011 + 2e-5 * Math.abs(a);
  return (
    left.length === right.length && left.every((part, i) => (i % 2 ? isNear(+part, +right[i]) : part === right[i]))
  );
}

/** Describes each line that only one side has, or on which they do not agree. */
export function compare(expected, actual) {
  return [...new Set([...expected.keys(), ...actual.keys()])]
    .filter((name) => !(expected.has(name) && actual.has(name) && agree(expected.get(name), actual.get(name))))
    .map((name) => `${name}\n  expected ${expected.get(name)}\n  actual   ${actual.get(name)}`);
}
