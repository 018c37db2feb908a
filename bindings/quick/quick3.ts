import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { useQuickJson } from './json.ts';
import { nodeListeners } from './node-listeners.ts';
import { deliverToScripts, nodeTouch } from './node-touch.ts';

/** The framework loads its own constants and helpers unless it finds `cc.p`, which shows that `cocos.init` has run. */
function leaveConstantsToFramework(lua: Binder): void {
  const paths = [...lua.engine.files.project.paths()];
  if (paths.some((path) => path.endsWith('/cocos2dx/Cocos2d.lua'))) lua.vm.rawSet(lua.tableAt('cc'), 'p', undefined);
}

export const content: ExtensionContent = {
  globals: [nodeTouch, nodeListeners],
  install(lua) {
    deliverToScripts(lua);
    useQuickJson(lua);
    leaveConstantsToFramework(lua);
  },
};
