import source from '../../scripts/libraries/ccb-reader-load.lua?raw';
import { encodeText } from '../../vm/strings.ts';
import type { ExtensionContent } from '../extension.ts';
import { managerClass, sequenceClass } from './animation-manager.ts';
import { proxyClass } from './proxy.ts';
import { readerClass } from './reader.ts';

export const content: ExtensionContent = {
  globals: [proxyClass, readerClass, managerClass, sequenceClass],
  // The names under which Cocos 3.3 and later, and earlier versions, have that script. Its globals are there already.
  modules: { 'cocos.cocosbuilder.CCBReaderLoad': () => true, CCBReaderLoad: () => true },
  install: ({ vm }) => void vm.call(vm.load(encodeText(source), '@moonstage/ccb-reader-load.lua')),
};
