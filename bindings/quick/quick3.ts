import { PhysicsRules } from '../../core/physics/rules.ts';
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

/** The classes that the framework knows by other names before 3.3. */
const OLDER_NAMES = { ClippingRegionNode: 'cc.ClippingRectangleNode', EditBox: 'ccui.EditBox' };

export const content: ExtensionContent = {
  globals: [nodeTouch, nodeListeners],
  install(lua) {
    deliverToScripts(lua);
    useQuickJson(lua);
    Object.assign(lua.engine.service(PhysicsRules), { reportsStaticPairs: false, anchorsNodes: true });
    for (const [name, current] of Object.entries(OLDER_NAMES))
      lua.vm.rawSet(lua.tableAt('cc'), name, lua.tableAt(current));
    leaveConstantsToFramework(lua);
  },
};
