/** Tells a person what `port` found, and what is left to write. */

import { SETTINGS_FILE } from '../../core/assets/project-settings.ts';
import { Script } from '../check/script.ts';
import { standInsOf } from '../check/stand-ins.ts';
import { stands } from './boot/boot.ts';
import { NATIVES_FILE, sectionOf } from './natives-file.ts';
import type { Port } from './port.ts';

const MAX_NAMES = 6;
const MAX_ERRORS = 3;
const MAX_ERROR_LINES = 8;

const indented = (text: string): string => text.replace(/^/gm, '  ');

function some(names: readonly string[]): string {
  return (
    names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '')
  );
}

function standInLines({ natives, standIns: added, result }: Port): string[] {
  const all = standInsOf(new Script(NATIVES_FILE, natives));
  if (all.length === 0) return [`${NATIVES_FILE} has no stand-ins: no native code is left to write.`];
  const sections = new Map<string, string[]>();
  for (const standIn of all) {
    const section = standIn.name.includes(' ') ? '' : sectionOf(standIn);
    const member = standIn.name.slice(section.length).replace(/^[.:]/, '');
    sections.set(section, [...(sections.get(section) ?? []), member || `the ${standIn.kind}`]);
  }
  const fresh = added.filter(({ kind }) => kind !== 'constant' && kind !== 'library').length;
  const used = all.filter(({ name }) => result.used.includes(name)).map(({ name }) => name);
  const calling = added.filter(({ argument }) => argument?.includes('callBack')).map(({ name }) => name);
  const waiting = result.givenCallbacks.filter((name) => !calling.includes(name));
  const unneeded = all.filter(({ name }) => result.replacedAtStart.includes(name)).map(({ name }) => name);
  return [
    `${NATIVES_FILE} has ${all.length} ${all.length === 1 ? 'stand-in' : 'stand-ins'}, ${fresh} new. Left to write:`,
    ...[...sections].map(([section, names]) => `  ${section || 'globals'}: ${some(names)}`),
    ...(used.length > 0 ? ['', 'Start with those that the game uses as it boots:', ...used.map(indented)] : []),
    ...(waiting.length > 0
      ? ['', `The game passed a callback to these, and may wait for it: ${waiting.join(', ')}`]
      : []),
    ...(unneeded.length > 0 ? ['', `These have been ported, so delete their stand-ins: ${unneeded.join(', ')}`] : []),
  ];
}

function bootLines({ result }: Port): string[] {
  if (stands(result)) {
    return [
      'The game boots offline, and shows a scene with no error. Look at it with `moonstage dev --offline`.',
      ...(result.isBlank
        ? ['By the end of the boot that scene draws nothing. It may wait for its server, or for a stand-in.']
        : []),
    ];
  }
  if (result.errors.length === 0)
    return ['The game boots with no error, but shows no scene. It may wait for a stand-in to call back.'];
  const warnings = result.warnings.filter((warning) => !warning.includes(' is a stand-in '));
  const errors = result.errors
    .slice(0, MAX_ERRORS)
    .map((error) => error.split('\n').filter((line) => !/moonstage\/|\[C\]/.test(line)));
  return [
    `The game ${result.hasScene ? 'shows a scene, but has' : 'stops at'} ${errors.length === 1 ? 'an error' : 'errors'} that no stand-in fixes:`,
    ...errors.map((lines) => indented(lines.slice(0, MAX_ERROR_LINES).join('\n'))),
    ...(warnings.length > 0 ? ['Just before, it warned:', ...warnings.map(indented)] : []),
  ];
}

export function report(port: Port): string {
  const { entry, platform, include = [], searchPaths = [] } = port.settings;
  const unreadable = port.unreadable.map(({ path, line, message }) => `  ${path}:${line}: ${message}`);
  return [
    `${SETTINGS_FILE} starts ${entry} as ${platform}.`,
    ...(include.length > 0 ? [`  Beside src/ and res/, players will get: ${include.join(', ')}`] : []),
    ...(searchPaths.length > 0 ? [`  It also searches: ${searchPaths.join(', ')}`] : []),
    '',
    ...standInLines(port),
    ...(unreadable.length > 0 ? ['', 'These scripts cannot be loaded:', ...unreadable] : []),
    '',
    ...bootLines(port),
  ].join('\n');
}
