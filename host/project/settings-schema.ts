/** What `moonstage.json` may hold. `moonstage.schema.json` is generated from this. */

import * as v from 'valibot';
import {
  parseSettings,
  PLATFORM_NAMES,
  SETTINGS_FILE,
  type SettingsSource,
  type WrittenSettings,
} from '../../core/assets/project-settings.ts';
import { MAX_SIDE } from './config.ts';

/** A relative path with no `..` and no hidden part. It may start with `./`. */
const INSIDE = String.raw`(?:\.[/\\])?[^./\\:][^/\\:]*(?:[/\\][^./\\:][^/\\:]*)*`;
const HOST = String.raw`[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*(?::\d+)?`;

/** @param expected Completes "it must be ...". */
const text = (pattern: string, expected: string) =>
  v.pipe(v.string(expected), v.regex(new RegExp(`^(?:${pattern})$`), expected));
const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, 'a list');
const setting = <Value extends v.GenericSchema>(value: Value, description: string) =>
  v.optional(v.pipe(value, v.description<v.InferOutput<Value>, string>(description)));

const file = (endings: string, kind: string) =>
  text(String.raw`${INSIDE}\.(?:${endings})`, `the path of ${kind} inside the project, and not hidden`);
const script = file('luac?', 'a .lua file');
const template = file('html?', 'an .html file');
const path = text(String.raw`${INSIDE}[/\\]?`, 'the path of a folder or a file inside the project, and not hidden');

const SIDE = `a number from 1 to ${MAX_SIDE}`;
const side = v.pipe(v.number(SIDE), v.minValue(1, SIDE), v.maxValue(MAX_SIDE, SIDE));
const frameKeys = { width: side, height: side };

const pageKeys = {
  template: setting(template, 'An HTML file.'),
  scripts: setting(
    list(text(String.raw`https?://${HOST}/\S*|${INSIDE}\.m?js`, "an http or https address, or a .js file's path")),
    'Addresses, or files of the project, that the page loads before the game.',
  ),
  hosts: setting(
    list(
      text(
        String.raw`(?:https?://)?(?:\*\.)?${HOST}/?`,
        'a host, such as https://sdk.example.com or *.example.com, with no path',
      ),
    ),
    'Further hosts from which the page may load scripts, frames, images, styles and fonts.',
  ),
};

const keys = {
  $schema: setting(v.string('a string'), 'Where an editor finds this schema.'),
  entry: setting(script, 'The first script. The default is init_cfg.entry of config.json, or else src/main.lua.'),
  include: setting(list(path), 'Folders and files that belong to the game, beside src/ and res/.'),
  searchPaths: setting(
    list(text(String.raw`${INSIDE}[/\\]?|\.[/\\]?|`, 'the path of a folder inside the project, and not hidden')),
    'The folders in which a name is looked for, before src/ and res/.',
  ),
  platform: setting(
    v.picklist(PLATFORM_NAMES, `one of ${PLATFORM_NAMES.join(', ')}`),
    'What getTargetPlatform reports. The default is linux.',
  ),
  frame: setting(
    v.strictObject(frameKeys, 'an object with a width and a height'),
    'The size of the screen that the game is given. The default is that in config.json.',
  ),
  preload: setting(list(script), 'Lua files that run, in this order, before the entry.'),
  bindings: setting(
    file('m?[jt]s', 'a .ts or .js file'),
    'A TypeScript or JavaScript module whose default export is a list of declarations.',
  ),
  page: setting(
    v.union([template, v.strictObject(pageKeys)], "an .html file's path, or an object"),
    'An HTML template for dev and build, with the scripts and hosts that its policy allows.',
  ),
  gateway: setting(
    text(String.raw`wss?://[^\s/#]+(?:/[^\s#]*)?|\.{0,2}/[^\s#]*`, 'a ws or wss address, or a path such as /gateway'),
    'The WebSocket address through which a browser reaches TCP servers.',
  ),
  groups: setting(
    v.record(v.string(), list(path), 'an object with a list of paths for each name'),
    'Named sets of folders and files that are downloaded on request.',
  ),
  sentry: setting(
    text(
      String.raw`https?://[^\s:@/]+(?::[^\s@/]*)?@[^\s@/]+(?:/[^\s/]+)+`,
      'a DSN, such as https://KEY@example.com/1',
    ),
    'A DSN for error reports. Without it nothing is sent anywhere.',
  ),
};

export const settingsSchema = v.strictObject(keys, 'an object') satisfies v.GenericSchema<WrittenSettings>;

function describeIssue(issue: v.BaseIssue<unknown>, outer: readonly v.IssuePathItem[] = []): string {
  const steps = [...outer, ...(issue.path ?? [])];
  // Of a union's alternatives, the one whose type matches says the most.
  const inner = issue.issues?.find((each) => each.path);
  if (inner) return describeIssue(inner, steps);
  const name = steps.map(({ key }, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${key as string}`));
  if (issue.expected === 'never') {
    const known = Object.keys(steps.length === 1 ? keys : steps[0].key === 'frame' ? frameKeys : pageKeys).filter(
      (key) => key !== '$schema',
    );
    return `there is no key "${name.join('')}"; use ${known.join(', ')}`;
  }
  if (issue.input === undefined) return `${name.join('')} is missing`;
  return `${name.join('') || 'it'} must be ${issue.message}, not ${JSON.stringify(issue.input).slice(0, 80)}`;
}

/** To valibot a list is an object too. */
function misplacedList(data: unknown): string | undefined {
  if (Array.isArray(data)) return 'it must be an object, not a list';
  const key = ['page', 'groups'].find((each) => Array.isArray((data as Record<string, unknown> | null)?.[each]));
  return key && `${key} must be an object, not a list`;
}

/** Throws what is wrong with a project's `moonstage.json`, with the name of each key. */
export function checkSettings(project: SettingsSource): void {
  const data = parseSettings(project);
  const { issues = [] } = v.safeParse(settingsSchema, data);
  const problems = misplacedList(data) ?? issues.map((issue) => describeIssue(issue)).join('; ');
  if (problems) throw new Error(`${SETTINGS_FILE}: ${problems}`);
}
