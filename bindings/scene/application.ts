import { PLATFORM_NAMES, type PlatformName } from '../../core/assets/project-settings.ts';
import type { Engine } from '../../core/engine.ts';
import { Network } from '../../core/net/network.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const PLATFORMS = `${PLATFORM_NAMES.join(' ').toUpperCase()} BLACKBERRY NACL EMSCRIPTEN TIZEN WINRT WP8`;

/** In the order of Cocos's numbers. */
// prettier-ignore
const LANGUAGES = {
  en: 'ENGLISH', zh: 'CHINESE', fr: 'FRENCH', it: 'ITALIAN', de: 'GERMAN', es: 'SPANISH', nl: 'DUTCH', ru: 'RUSSIAN',
  ko: 'KOREAN', ja: 'JAPANESE', hu: 'HUNGARIAN', pt: 'PORTUGUESE', ar: 'ARABIC', nb: 'NORWEGIAN', pl: 'POLISH',
  tr: 'TURKISH', uk: 'UKRAINIAN', ro: 'ROMANIAN', bg: 'BULGARIAN', be: 'BELARUSIAN',
};

export class Application {
  /** Linux, because games take their desktop paths for it, and call neither Java nor Objective-C. */
  platformName: PlatformName = 'linux';

  constructor(readonly engine: Engine) {}

  get platform(): number {
    return PLATFORM_NAMES.indexOf(this.platformName);
  }

  get languageCode(): string {
    return this.engine.platform.language.split('-')[0].toLowerCase();
  }

  get language(): number {
    return Math.max(0, Object.keys(LANGUAGES).indexOf(this.languageCode));
  }
}

export const applicationClass = defineClass(
  'cc.Application',
  Application,
  undefined,
  'The device that the game runs on.',
)
  .constructs('getInstance', 'The one application.', [], (lua) => lua.engine.service(Application))
  .pure()
  .getter('TargetPlatform', 'One of cc.PLATFORM_OS_*.', t.integer, 'platform')
  .getter('CurrentLanguage', 'One of cc.LANGUAGE_*; English where there is none to match.', t.integer, 'language')
  .getter('CurrentLanguageCode', 'The ISO 639-1 code.', t.string, 'languageCode')
  .query('getVersion', "Empty, as on Cocos's desktop platforms.", [], t.string, () => '')
  .query('is64BitIOSDevice', 'Always false.', [], t.boolean, () => false)
  .query('isIOS64bit', 'Always false.', [], t.boolean, () => false)
  .query(
    'openURL',
    'Opens a web or mail address, and tells whether it could.',
    [t.string],
    t.boolean,
    ({ engine }, url) => engine.service(Network).allows(url) && engine.platform.openUrl(url),
  )
  .external()
  .method(
    'setAnimationInterval',
    'Sets the least seconds between frames.',
    [t.number],
    ({ engine }, seconds) => (engine.loop.interval = seconds),
  );

export const applicationConstants = defineNamespace('cc', 'The engine.')
  .constants(numbered(PLATFORMS, 'PLATFORM_OS_'))
  .constants(numbered(Object.values(LANGUAGES).join(' '), 'LANGUAGE_'));
