import { audio } from '../audio/extension.ts';
import { controls } from '../controls/extension.ts';
import { type Extension, prefixed } from '../extension.ts';

export const cocosBuilder: Extension = {
  name: 'cocosBuilder',
  title: "CocosBuilder's files",
  // A document may hold buttons, menus and particles, and its timelines may play sounds.
  needs: [controls, audio],
  classes: prefixed('cc.', 'CCBProxy CCBReader CCBAnimationManager CCBSequence'),
  names: ['CCBProxy', 'CCBReader*', 'CCBuilderReaderLoad'],
  modules: ['cocos.cocosbuilder.CCBReaderLoad', 'CCBReaderLoad'],
  files: [{ ending: '.ccbi' }],
  load: async () => (await import('./index.ts')).content,
};
