import { findOnPath } from '../../../cli/run/chromium.ts';

export const findFirefox = () => findOnPath('firefox-esr') ?? findOnPath('firefox');
export const findWebKitDriver = () => findOnPath('WebKitWebDriver');
export const hasOtherBrowsers = () => Boolean(findFirefox() && findWebKitDriver() && findOnPath('Xvfb'));

/** Debian's packages of Firefox and WebKit, and of what they need to draw with no screen and no GPU. */
export const OTHER_BROWSER_PACKAGES = `firefox-esr webkit2gtk-driver xvfb xauth libgl1-mesa-dri libegl1 libgles2 libgl1
  libpci3 gstreamer1.0-plugins-base gstreamer1.0-plugins-good dbus-x11`.split(/\s+/);
