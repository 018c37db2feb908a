import { readFileSync } from 'node:fs';
import { findOnPath } from '../../../cli/run/chromium.ts';

export const findFirefox = () => findOnPath('firefox-esr') ?? findOnPath('firefox');
export const findWebKitDriver = () => findOnPath('WebKitWebDriver');
export const hasOtherBrowsers = () => Boolean(findFirefox() && findWebKitDriver() && findOnPath('Xvfb'));

/** Debian's packages of Firefox and WebKit, and of what they need to draw with no screen and no GPU. */
export const OTHER_BROWSER_PACKAGES = readFileSync(new URL('packages.txt', import.meta.url), 'utf8').match(/\S+/g);
