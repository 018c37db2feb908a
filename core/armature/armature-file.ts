import { folderOf } from '../assets/paths.ts';
import { decodeTextFile } from '../assets/text-file.ts';
import { parseXml } from '../assets/xml.ts';
import { isBinaryExport } from '../studio/binary-export.ts';
import { parseExport } from '../studio/export-file.ts';
import { type ArmatureData, type ArmatureFile, withoutEnding } from './data.ts';
import { readExport } from './read-export.ts';
import { readXml } from './read-xml.ts';

/** A pose is worked out by recursion, which must not run out of stack. */
export const MAX_BONE_DEPTH = 256;

function checkParents({ name, bones }: ArmatureData): void {
  for (const bone of bones.values()) {
    let depth = 0;
    for (let above = bone; above.parentName !== '';) {
      const parent = bones.get(above.parentName);
      if (!parent)
        throw new Error(`the bone "${above.name}" of "${name}" has the unknown parent "${above.parentName}"`);
      if (parent === bone) throw new Error(`the bone "${bone.name}" of "${name}" is its own ancestor`);
      if (++depth > MAX_BONE_DEPTH)
        throw new Error(`the bones of "${name}" are nested more than ${MAX_BONE_DEPTH} deep`);
      above = parent;
    }
  }
}

/**
 * Reads and checks a file of any of the three formats. An error's message gives the cause, and calls the file "it".
 * @param name By which the file is loaded.
 */
export function parseArmatureFile(name: string, bytes: Uint8Array): ArmatureFile {
  const file = /\.xml$/i.test(name)
    ? readXml(parseXml(bytes))
    : readExport(parseExport(bytes), folderOf(name), isBinaryExport(bytes));
  for (const armature of file.armatures) {
    checkParents(armature);
    armature.file = name;
  }
  return file;
}

/** The plist and the image that Cocos looks for, for each entry in a file's list. */
export function listedAtlases(name: string, { plists }: ArmatureFile): { plist: string; image: string }[] {
  const stems = plists.map((plist) => folderOf(name) + withoutEnding(plist));
  return stems.map((stem) => ({ plist: `${stem}.plist`, image: `${stem}.png` }));
}

/** The editor lists particle files among the atlases. */
export function isParticleFile(plist: Uint8Array): boolean {
  return decodeTextFile(plist).includes('particleLifespan');
}
