import type { PlatformName } from '../../../core/assets/project-settings.ts';
import type { Script } from '../../check/script.ts';

/** How a script tests for each platform. Desktops come first, because games ask least of native code there. */
const TESTS: readonly (readonly [PlatformName, readonly string[]])[] = [
  ['windows', ['PLATFORM_OS_WINDOWS', '"windows"', "'windows'", 'kTargetWindows']],
  ['mac', ['PLATFORM_OS_MAC', '"mac"', "'mac'", 'kTargetMacOS']],
  ['android', ['PLATFORM_OS_ANDROID', '"android"', "'android'", 'kTargetAndroid', 'luaj', 'LuaJavaBridge']],
  ['iphone', ['PLATFORM_OS_IPHONE', '"ios"', "'ios'", 'kTargetIphone', 'luaoc', 'LuaObjcBridge']],
];

/** The platforms to try, in order: those that the game's own scripts test for, and then the engine's default. */
export function likelyPlatforms(scripts: readonly Script[]): PlatformName[] {
  const isTested = (words: readonly string[]): boolean =>
    scripts.some((script) => words.some((word) => script.mentions(word)));
  return [...TESTS.flatMap(([name, words]) => (isTested(words) ? name : [])), 'linux'];
}
