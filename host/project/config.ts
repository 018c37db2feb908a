import { readSettings, type SettingsSource } from '../../core/assets/project-settings.ts';
import { decodeTextFile } from '../../core/assets/text-file.ts';
import { messageOf } from '../../core/errors.ts';
import type { Size } from '../../core/math/geometry.ts';

export const DEFAULT_FRAME: Size = { width: 960, height: 640 };
export const MAX_SIDE = 16384;

interface Settings {
  readonly width?: unknown;
  readonly height?: unknown;
  readonly isLandscape?: unknown;
}

/** The frame size in `moonstage.json` or else `config.json`, if any. A damaged `config.json` gives a warning and no size. */
export function configuredFrame(project: SettingsSource, warn: (message: string) => void): Size | undefined {
  const { frame } = readSettings(project);
  if (frame) return frame;
  const bytes = project.read('config.json');
  if (!bytes) return undefined;
  try {
    const config = JSON.parse(decodeTextFile(bytes)) as Settings & { init_cfg?: Settings };
    const settings = config.init_cfg ?? config;
    if (settings.width === undefined && settings.height === undefined && settings.isLandscape === undefined)
      return undefined;
    const [width, height] = [settings.width ?? DEFAULT_FRAME.width, settings.height ?? DEFAULT_FRAME.height].map(
      Number,
    );
    if (![width, height].every((side) => side >= 1 && side <= MAX_SIDE)) {
      throw new Error(`width and height must be numbers from 1 to ${MAX_SIDE}`);
    }
    const turned = typeof settings.isLandscape === 'boolean' && settings.isLandscape !== width > height;
    return turned ? { width: height, height: width } : { width, height };
  } catch (error) {
    warn(`config.json is ignored: ${messageOf(error)}`);
    return undefined;
  }
}
