/** Chooses a game's extensions, from the options, the list in its manifest, and its files. */

import type { Extension } from '../../bindings/extension.ts';
import type { RuntimeOptions } from '../options.ts';
import { ManifestProject } from '../project/manifest-project.ts';
import type { ExtensionList } from '../project/manifest.ts';
import { customExtension } from './custom.ts';
import { detectExtensions, type ProjectFiles } from './detect.ts';
import { EXTENSIONS, isDefault, isReachable, withNeeds } from './list.ts';

export type ExtensionOptions = Pick<RuntimeOptions, 'extensions' | 'physics' | 'studio' | 'lean' | 'js' | 'bindings'>;

export function checkExtensionNames({ extensions = {} }: ExtensionOptions): void {
  const names = EXTENSIONS.map(({ name }) => name).sort();
  const unknown = Object.keys(extensions).find((name) => !names.includes(name));
  if (unknown) throw new Error(`there is no extension named '${unknown}'; use one of ${names.join(', ')}`);
}

/** What the options say of an extension, whatever the project holds. */
export function chosenByOptions(extension: Extension, options: ExtensionOptions): boolean | undefined {
  const { physics, studio, extensions, lean, js } = options;
  const forced: Readonly<Record<string, boolean | undefined>> = { physics, studio, ...extensions };
  // JavaScript may name anything.
  return forced[extension.name] ?? (isDefault(extension) && (!lean || js) ? true : undefined);
}

/**
 * A game's extensions, in the order in which to install them. Files are looked at only for those of which neither the
 * options nor a manifest says anything: a manifest may have no list, or one from before an extension was added.
 * @param paths The files to look at, where only some are new.
 */
export function selectExtensions(
  project: ProjectFiles,
  options: ExtensionOptions,
  paths?: Iterable<string>,
): Extension[] {
  const site = project instanceof ManifestProject ? project : undefined;
  const listed = site?.manifest.extensions;
  // Nothing is downloaded only to be looked at.
  const atHand: ProjectFiles = site ? { paths: () => site.paths(), read: (path) => site.peek(path) } : project;
  const choiceOf = (extension: Extension): boolean | undefined =>
    chosenByOptions(extension, options) ?? listed?.[extension.name];
  const undecided = EXTENSIONS.filter((extension) => choiceOf(extension) === undefined);
  const detected = undecided.length > 0 ? detectExtensions(atHand, undecided, paths) : [];
  const custom = options.bindings ? [customExtension(options.bindings)] : [];
  const used = withNeeds([...EXTENSIONS.filter(choiceOf), ...detected, ...custom]);
  const runsOtherCode = used.some((extension) => extension.runsOtherCode);
  const isWanted = (extension: Extension): boolean =>
    used.includes(extension) ||
    (runsOtherCode && isReachable(extension) && chosenByOptions(extension, options) !== false);
  return withNeeds([...EXTENSIONS.filter(isWanted), ...custom]);
}

/** The list that `build` and `release` write. */
export function listExtensions(project: ProjectFiles, bindings?: RuntimeOptions['bindings']): ExtensionList {
  const selected = selectExtensions(project, { lean: true, bindings });
  return Object.fromEntries(EXTENSIONS.map((extension) => [extension.name, selected.includes(extension)]));
}
