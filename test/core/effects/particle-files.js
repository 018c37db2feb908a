import { gzipSync } from 'node:zlib';
import { formatPlist } from '../../../core/assets/plist.ts';

/** Ten white particles a second, each 10 wide, that stay where they are emitted for a second. */
export const PLAIN = {
  maxParticles: 10,
  duration: -1,
  particleLifespan: 1,
  startParticleSize: 10,
  finishParticleSize: -1,
  blendFuncSource: 1,
  blendFuncDestination: 771,
  ...Object.fromEntries(
    ['start', 'finish'].flatMap((when) => ['Red', 'Green', 'Blue', 'Alpha'].map((name) => [`${when}Color${name}`, 1])),
  ),
};

export const particlePlist = (keys = {}) => formatPlist({ ...PLAIN, ...keys });

export const embedded = (image, pack = gzipSync) => Buffer.from(pack(image)).toString('base64');
