import { decodeBase64, sameBytes } from '../../assets/bytes.ts';
import { inflate, isGzip } from '../../assets/inflate.ts';
import { asFolder, folderOf } from '../../assets/paths.ts';
import { asBoolean, asNumber, asString, parsePlistDict, type PlistDict } from '../../assets/plist.ts';
import { SpriteFrameCache } from '../../assets/sprite-frame-cache.ts';
import { SpriteFrame } from '../../assets/sprite-frame.ts';
import { TextureCache } from '../../assets/texture-cache.ts';
import type { Engine } from '../../engine.ts';
import { messageOf } from '../../errors.ts';
import type { ColorAlpha } from '../../math/color.ts';
import type { Point } from '../../math/geometry.ts';
import { type Blend, BLEND_FACTORS, BLEND_NORMAL, blendOf } from '../../render/blend.ts';
import { type ParticleSystem, ParticleSystemQuad } from './particle-system.ts';
import { checkCapacity, ParticleSettings } from './settings.ts';

/** The first byte of zlib data, and of no image. */
const ZLIB = 0x78;

/** Makes systems from the plists of Particle Designer and its like. A game makes one for each hit, so files are kept. */
export class ParticleLoader {
  /** By path, with the bytes that were read, since a hot update may replace them. */
  private readonly parsed = new Map<string, { bytes: Uint8Array; plist: PlistDict }>();
  /** The texture key of each embedded image, by its data. */
  private readonly embedded = new Map<string, string>();

  constructor(private readonly engine: Engine) {}

  /**
   * A bad file gives a warning and `undefined`.
   * @param system One to fill, in place of a new one.
   */
  load(name: string, system?: ParticleSystem): ParticleSystem | undefined {
    const { files } = this.engine;
    return this.attempt(name, () => {
      const path = files.locate(name);
      const bytes = files.read(path);
      let known = this.parsed.get(path);
      if (!known || !sameBytes(known.bytes, bytes))
        this.parsed.set(path, (known = { bytes, plist: parsePlistDict(bytes) }));
      return this.build(known.plist, path, system);
    });
  }

  /** As `load`, for the content of a file. */
  fromDictionary(plist: PlistDict, folder = '', system?: ParticleSystem): ParticleSystem | undefined {
    return this.attempt('a table', () => this.build(plist, asFolder(folder), system));
  }

  private attempt(name: string, work: () => ParticleSystem): ParticleSystem | undefined {
    try {
      return work();
    } catch (error) {
      this.engine.warn(`cannot load particles "${name}": ${messageOf(error)}`);
      return undefined;
    }
  }

  private build(plist: PlistDict, path: string, existing: ParticleSystem | undefined): ParticleSystem {
    if (plist.maxParticles === undefined) throw new Error('it is not a particle file: it has no "maxParticles"');
    const capacity = checkCapacity(asNumber(plist.maxParticles));
    const [settings, blend] = [readSettings(plist, capacity), readBlend(plist)];
    const frame = this.frameOf(plist, path);
    const system = existing?.init(capacity) ?? new ParticleSystemQuad(this.engine, capacity);
    Object.assign(system, { settings, blend, frame, path, premultipliesColor: blend === BLEND_NORMAL });
    const source = { x: asNumber(plist.sourcePositionx), y: asNumber(plist.sourcePositiony) };
    if (system.placesAtSource) system.setPosition(source.x, source.y);
    else settings.sourcePosition = source;
    return system;
  }

  /** The named image, beside the file or by the search paths or in an atlas; and otherwise the embedded one. */
  private frameOf(plist: PlistDict, path: string): SpriteFrame | undefined {
    const { engine } = this;
    const frames = engine.service(SpriteFrameCache);
    const named = asString(plist.textureFileName).replaceAll('\\', '/');
    const beside = folderOf(path) + named.slice(named.lastIndexOf('/') + 1);
    const data = plist.textureImageData;
    const embeds = data instanceof Uint8Array || asString(data).trim() !== '';
    // An editor's default name, such as texture.png, must not find an unrelated image in place of the embedded one.
    const candidates = named === '' ? [] : embeds ? [beside] : [beside, folderOf(path) + named, named];
    const file = candidates.find((each) => engine.files.find(each) !== undefined);
    if (file !== undefined) return frames.forFile(file);
    if (embeds) return this.embeddedFrame(data instanceof Uint8Array ? data : asString(data), path);
    return named === '' ? undefined : (frames.get(named) ?? frames.forFile(beside));
  }

  private embeddedFrame(data: string | Uint8Array, path: string): SpriteFrame | undefined {
    const textures = this.engine.service(TextureCache);
    const identity = data.toString();
    const key = this.embedded.get(identity) ?? `${path} (embedded image ${this.embedded.size + 1})`;
    this.embedded.set(identity, key);
    const texture = textures.textures.get(key) ?? textures.fromBytes(key, unpack(data));
    return texture && new SpriteFrame(texture);
  }
}

function unpack(data: string | Uint8Array): Uint8Array {
  try {
    const bytes = typeof data === 'string' ? decodeBase64(data) : data;
    return isGzip(bytes) || bytes[0] === ZLIB ? inflate(bytes) : bytes;
  } catch (cause) {
    throw new Error(`its embedded image cannot be read: ${messageOf(cause)}`, { cause });
  }
}

function readBlend({ blendFuncSource: source, blendFuncDestination: destination }: PlistDict): Blend {
  if (source === undefined && destination === undefined) return BLEND_NORMAL;
  const factors = [asNumber(source), asNumber(destination)] as const;
  const bad = factors.find((factor) => !Object.values<number>(BLEND_FACTORS).includes(factor));
  if (bad !== undefined) throw new Error(`${bad} is not a blend factor`);
  return blendOf(...factors);
}

function readSettings(plist: PlistDict, capacity: number): ParticleSettings {
  const number = (key: string): number => asNumber(plist[key]);
  const point = (key: string): Point => ({ x: number(`${key}x`), y: number(`${key}y`) });
  const color = (key: string): ColorAlpha => {
    const [r, g, b, a] = ['Red', 'Green', 'Blue', 'Alpha'].map((channel) => 255 * number(key + channel));
    return { r, g, b, a };
  };
  const type = number('emitterType');
  if (type !== 0 && type !== 1) throw new Error(`its emitterType is ${type}; use 0 (gravity) or 1 (radius)`);
  const gravityMode = {
    gravity: point('gravity'),
    speed: number('speed'),
    speedVar: number('speedVariance'),
    radialAccel: number('radialAcceleration'),
    radialAccelVar: number('radialAccelVariance'),
    tangentialAccel: number('tangentialAcceleration'),
    tangentialAccelVar: number('tangentialAccelVariance'),
    rotationIsDir: asBoolean(plist.rotationIsDir),
  };
  // Cocos drops the fractions of these in a file of Particle Designer 2, which has a name.
  const rough = (key: string): number => (asString(plist.configName) ? Math.trunc(number(key)) : number(key));
  const radiusMode = {
    startRadius: rough('maxRadius'),
    startRadiusVar: number('maxRadiusVariance'),
    endRadius: rough('minRadius'),
    endRadiusVar: number('minRadiusVariance'),
    rotatePerSecond: rough('rotatePerSecond'),
    rotatePerSecondVar: number('rotatePerSecondVariance'),
  };
  return Object.assign<ParticleSettings, Partial<ParticleSettings>>(new ParticleSettings(), {
    mode: type === 0 ? 'gravity' : 'radius',
    duration: number('duration'),
    emissionRate: capacity && capacity / Math.fround(number('particleLifespan')),
    life: number('particleLifespan'),
    lifeVar: number('particleLifespanVariance'),
    angle: number('angle'),
    angleVar: number('angleVariance'),
    startSize: number('startParticleSize'),
    startSizeVar: number('startParticleSizeVariance'),
    endSize: number('finishParticleSize'),
    endSizeVar: number('finishParticleSizeVariance'),
    startSpin: number('rotationStart'),
    startSpinVar: number('rotationStartVariance'),
    endSpin: number('rotationEnd'),
    endSpinVar: number('rotationEndVariance'),
    startColor: color('startColor'),
    startColorVar: color('startColorVariance'),
    endColor: color('finishColor'),
    endColorVar: color('finishColorVariance'),
    flip: asNumber(plist.yCoordFlipped, 1),
    posVar: point('sourcePositionVariance'),
    ...(type === 0 ? gravityMode : radiusMode),
  });
}
