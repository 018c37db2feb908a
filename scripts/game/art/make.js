// Writes res/characters from the drawings here: `node scripts/game/art/make.js [FOLDER]`.
// Each group of a drawing is one bone with one image, and names its parent bone and the point about which it turns.
import { mkdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseXml } from '@rgrove/parse-xml';
import { boxOf, writeAtlas, writeSkeleton } from '../../../tools/art/spine-files.js';
import { ANIMATIONS } from './animations.js';

/** Around a part, for its outline. */
const MARGIN = 4;

/** The parts from back to front, with y up. */
function readParts(look) {
  const text = readFileSync(new URL(`${look}.svg`, import.meta.url), 'utf8');
  const elements = parseXml(text, { includeOffsets: true }).root.children.filter(({ type }) => type === 'element');
  // All the drawings go on one page, so their gradients need distinct ids.
  const sourceOf = ({ start, end }) => text.slice(start, end).replaceAll(/(?<=id="|url\(#)/g, `${look}-`);
  const gradients = elements.filter(({ name }) => name === 'defs').map(sourceOf);
  return elements
    .filter(({ name }) => name === 'g')
    .map((group) => {
      const { id, 'data-parent': parent, 'data-pivot': pivot } = group.attributes;
      const [x, y] = pivot.split(' ').map(Number);
      const svg = `${gradients.join('')}<g transform="scale(1 -1)" stroke-linecap="round" stroke-linejoin="round">${sourceOf(group)}</g>`;
      return { id, parent, x, y: -y, name: `${look}/${id}`, svg, box: boxOf(svg, MARGIN) };
    });
}

/** A parent comes before its children. */
function bonesUnder(parent, parts) {
  return parts
    .filter((part) => part.parent === parent.id)
    .flatMap((part) => [
      { name: part.id, parent: parent.id, x: part.x - parent.x, y: part.y - parent.y },
      ...bonesUnder(part, parts),
    ]);
}

/** Its origin is the middle of its shadow. The bone `figure` moves all but the shadow. */
function skeletonOf(look, parts) {
  const feet = parts.find(({ id }) => id === 'shadow');
  const regions = parts.map(({ id, name, x, y, box: [left, bottom, width, height] }) => [
    id,
    { [id]: { path: name, x: left + width / 2 - x, y: bottom + height / 2 - y, width, height } },
  ]);
  return {
    bones: [{ name: 'root' }, ...bonesUnder({ ...feet, id: 'root' }, [...parts, { ...feet, id: 'figure' }])],
    slots: parts.map(({ id }) => ({ name: id, bone: id, attachment: id })),
    skins: [{ name: 'default', attachments: Object.fromEntries(regions) }],
    animations: Object.fromEntries(Object.entries(ANIMATIONS[look]).map(([name, bones]) => [name, { bones }])),
  };
}

const folder = process.argv[2] ? pathToFileURL(`${process.argv[2]}/`) : new URL('../res/characters/', import.meta.url);
mkdirSync(folder, { recursive: true });
const characters = new Map(Object.keys(ANIMATIONS).map((look) => [look, readParts(look)]));
for (const [look, parts] of characters) writeSkeleton(folder, look, skeletonOf(look, parts));
writeAtlas(folder, 'characters', [...characters.values()].flat(), { width: 1024, height: 512 });
