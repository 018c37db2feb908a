/** The registry of optional features: one line for each, in alphabetical order. */

export { armature } from '../bindings/armature/extension.ts';
export { assetsManager } from './update/assets-manager/extension.ts';
export { audio } from '../bindings/audio/extension.ts';
export { bridge } from '../bindings/bridge/extension.ts';
export { crypt } from '../bindings/ciphers/extension.ts';
export { dialogs } from './dialogs/extension.ts';
export { effects } from '../bindings/effects/extension.ts';
export { fonts } from '../bindings/fonts/extension.ts';
export { framework } from './framework/extension.ts';
export { libraries } from '../bindings/libraries/extension.ts';
export { lpack } from '../bindings/packing/extension.ts';
export { md5 } from '../bindings/ciphers/extension.ts';
export { media } from '../bindings/media/extension.ts';
export { physics } from '../bindings/physics/extension.ts';
export { reload } from './reload/extension.ts';
export { sandbox } from './sandbox/extension.ts';
export { sqlite } from '../bindings/sqlite/extension.ts';
export { struct } from '../bindings/packing/extension.ts';
export { spine } from '../bindings/spine/extension.ts';
export { standIns } from '../bindings/stand-ins/extension.ts';
export { studio } from '../bindings/studio/extension.ts';
export { tiles } from '../bindings/tiles/extension.ts';
export { ui } from '../bindings/ui/extension.ts';
export { updates } from './update/extension.ts';
export { world } from '../bindings/world/extension.ts';
export { zlib } from '../bindings/zlib/extension.ts';
