import { escapeMarkup } from '../common/markup.ts';
import type { TestResult } from './runner.ts';

/** XML 1.0 has no way to write most control characters, which Lua's strings may hold. */
const xml = (text: string): string =>
  escapeMarkup(text).replace(/[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD');

function totals(results: readonly TestResult[]): string {
  const failed = results.filter(({ failures }) => failures.length > 0).length;
  const time = results.reduce((sum, { seconds }) => sum + seconds, 0);
  return `tests="${results.length}" failures="${failed}" errors="0" time="${time.toFixed(3)}"`;
}

function testCase({ file, name = file, seconds, failures, output }: TestResult): string[] {
  const failure = failures.join('\n\n');
  return [
    `    <testcase classname="${xml(file)}" name="${xml(name)}" file="${xml(file)}" time="${seconds.toFixed(3)}">`,
    ...(failures.length > 0
      ? [`      <failure message="${xml(failure.split('\n')[0])}">${xml(failure)}</failure>`]
      : []),
    ...(output.length > 0 ? [`      <system-out>${xml(output.join('\n'))}</system-out>`] : []),
    '    </testcase>',
  ];
}

/** A JUnit report, with a suite for each file. */
export function junitReport(results: readonly TestResult[]): string {
  const suites = [...new Set(results.map(({ file }) => file))].flatMap((name) => {
    const own = results.filter(({ file }) => file === name);
    return [`  <testsuite name="${xml(name)}" ${totals(own)}>`, ...own.flatMap(testCase), '  </testsuite>'];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals(results)}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}
