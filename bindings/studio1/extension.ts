import { armature } from '../armature/extension.ts';
import { type Extension, prefixed } from '../extension.ts';

export const studio1: Extension = {
  name: 'studio1',
  title: "Cocos Studio 1's screens and scenes",
  // A scene may hold armatures, and all that they need.
  needs: [armature],
  classes: prefixed(
    'ccs.',
    `GUIReader ActionFadeFrame ActionFrame ActionManagerEx ActionMoveFrame ActionObject ActionRotationFrame
    ActionScaleFrame ActionTintFrame ComAttribute ComController ComRender CustomGUIReader SceneReader`,
  ),
  names: ['GUIReader', 'SceneReader'],
  load: async () => ({ globals: (await import('./index.ts')).studio1Bindings }),
};
