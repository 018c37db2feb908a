/** The ArmatureNode of a Cocos Studio 2 file. */

import { folderOf } from '../assets/paths.ts';
import { applyNodeOptions } from '../studio/build-nodes.ts';
import { base } from '../studio/csb-options.ts';
import type { NodeReader } from '../studio/csb.ts';
import { flag, int, mapped, table, text } from '../studio/flatbuffers.ts';
import { Armature } from './armature.ts';
import { ArmatureDataManager } from './data-manager.ts';
import { withoutEnding } from './data.ts';

const options = table({
  base,
  file: table({ type: int(), path: text }),
  loops: flag(true),
  plays: flag(true),
  movement: text,
});

/** As in Cocos, the armature has its file's name, and the file's folder becomes a search path. */
export const armatureNodeReader: NodeReader = mapped(
  options,
  ({ file, loops, plays, movement, ...rest }) =>
    (assets) => {
      const { engine } = assets;
      const { files } = engine;
      const manager = engine.service(ArmatureDataManager);
      const armature = Armature.create(engine, '');
      if (assets.file(file.path)) {
        const path = files.locate(file.path);
        const folder = folderOf(path);
        const name = withoutEnding(file.path.slice(folderOf(file.path).length));
        if (!files.searchPaths.includes(folder)) files.changeSearch({ searchPaths: [...files.searchPaths, folder] });
        manager.load(path);
        if (manager.armatures.has(name)) armature.load(name);
        else engine.warn(`"${file.path}" has no armature named "${name}"`);
      }
      const { animation } = armature;
      if (movement !== '' && armature.bones.size > 0) animation.play(movement, -1, plays ? loops : undefined);
      if (!plays) {
        animation.seek(0);
        animation.pause();
      }
      // Cocos sets the anchor before the size, and for an armature the order matters.
      const { anchor, size } = rest.base;
      if (anchor.x !== 0.5 || anchor.y !== 0.5) armature.anchor = anchor;
      armature.size = size;
      return applyNodeOptions(armature, rest.base);
    },
);
