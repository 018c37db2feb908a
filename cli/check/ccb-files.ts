import type { Project } from '../../core/assets/project.ts';
import { keyedValues, type NodeData, parseCcbi, publishedName } from '../../core/cocosbuilder/ccb-file.ts';
import type { Value } from '../../core/cocosbuilder/ccb-values.ts';
import { messageOf } from '../../core/errors.ts';
import type { FileUse } from './file-use.ts';
import type { Finding } from './script.ts';

const valuesIn = (node: NodeData): Value[] => [
  ...node.properties.values(),
  ...keyedValues(node),
  ...node.children.flatMap(valuesIn),
];

/** The files that a value names, and then the frame that it takes from the last of them. */
function assetsOf({ kind, value }: Value): string[] {
  if (kind === 'frame') return value.name === '' ? [] : [value.sheet, value.name];
  if (kind === 'document') return value === '' ? [] : [publishedName(value)];
  return kind === 'bitmapFont' || (kind === 'text' && /^[^\n]+\.[ot]tf$/i.test(value)) ? [value] : [];
}

function problemsOf(bytes: Uint8Array, files: FileUse): string[] {
  try {
    const { root, timelines } = parseCcbi(bytes);
    const sounds = timelines.flatMap((timeline) => timeline.sounds.map(({ name }) => [name]));
    return [...valuesIn(root).map(assetsOf), ...sounds].flatMap((names) => {
      const missing = names.find((name) => name !== '' && !files.mayFind(name));
      return missing === undefined ? [] : `there is no file or sprite frame "${missing}", which this document uses`;
    });
  } catch (error) {
    return [`this cannot be loaded: ${messageOf(error)}`];
  }
}

/** Finds the ccbi files that are damaged or name what is missing. They are warnings, since a game may not use the file. */
export function checkCcbFiles(project: Project, files: FileUse): Finding[] {
  return [...project.paths()].flatMap((path) => {
    const bytes = /\.ccbi$/i.test(path) ? project.read(path) : undefined;
    const messages = bytes ? problemsOf(bytes, files) : [];
    return messages.map((message): Finding => ({ path, line: 1, level: 'warning', message }));
  });
}
