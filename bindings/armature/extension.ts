import { hasSignature } from '../../core/assets/bytes.ts';
import { type Extension, prefixed } from '../extension.ts';
import { studio } from '../studio/extension.ts';

const NODE_CLASS = 'ArmatureNode\0';

/** A csb file stores the name as it is, and it is rare enough to be looked for anywhere. */
function hasArmatureNode(bytes: Uint8Array): boolean {
  const initial = NODE_CLASS.charCodeAt(0);
  for (let at = bytes.indexOf(initial); at >= 0; at = bytes.indexOf(initial, at + 1)) {
    if (hasSignature(bytes, NODE_CLASS, at)) return true;
  }
  return false;
}

export const armature: Extension = {
  name: 'armature',
  title: "Cocos Studio's armatures",
  needs: [studio],
  classes: prefixed(
    'ccs.',
    `Armature AnimationData ArmatureAnimation ArmatureData ArmatureDataManager ArmatureDisplayData BaseData BatchNode
    Bone BoneData ContourData DisplayData DisplayManager FrameData MovementBoneData MovementData ParticleDisplayData
    Skin SpriteDisplayData TextureData Tween`,
  ),
  names: ['ccs.MovementEventType', 'CCArmature*'],
  files: [{ ending: '.ExportJson' }, { ending: '.csb', signature: hasArmatureNode }],
  load: async () => (await import('./index.ts')).armatureContent,
};
