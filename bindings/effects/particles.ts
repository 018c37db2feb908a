import { isDict } from '../../core/assets/plist.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { ParticleLoader } from '../../core/effects/particles/particle-loader.ts';
import {
  BLEND_ADDITIVE,
  DEFAULT_CAPACITY,
  ParticleSystem,
  ParticleSystemQuad,
  POSITION_TYPES,
  RunningSystems,
} from '../../core/effects/particles/particle-system.ts';
import { applyPreset, type PresetName, PRESETS } from '../../core/effects/particles/presets.ts';
import { type ParticleSettings, UNLIMITED } from '../../core/effects/particles/settings.ts';
import { BLEND_NORMAL, blendOf } from '../../core/render/blend.ts';
import { unscheduleUpdate } from '../scene/scheduling.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Codec } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { texture } from './texture-members.ts';

function createFrom({ engine }: Binder, source: unknown): ParticleSystem | undefined {
  const files = engine.service(ParticleLoader);
  if (typeof source === 'string') return files.load(source);
  if (isDict(source)) return files.fromDictionary(source);
  throw new Error('particles are made from the name of a plist, or from a table of its keys');
}

const creatable = (declaration: ClassDeclaration<ParticleSystem>): ClassDeclaration<ParticleSystem> =>
  declaration
    .constructs('create', 'A system with no settings.', [], (lua) => new ParticleSystemQuad(lua.engine))
    .constructs('create', 'From a plist, or a table of its keys; nil when it cannot be read.', [t.value], createFrom)
    .constructs(
      'createWithTotalParticles',
      'With no settings, and a capacity of this many.',
      [t.integer],
      (lua, total) => new ParticleSystemQuad(lua.engine, total),
    );

/** Adds `init` and `initWithTotalParticles`. */
const initializable = (
  declaration: ClassDeclaration<ParticleSystem>,
  init: (self: ParticleSystem, total?: number) => ParticleSystem,
): ClassDeclaration<ParticleSystem> =>
  declaration
    .query('init', 'Makes it as create does.', [], t.boolean, (self) => Boolean(init(self)))
    .mutates()
    .query('initWithTotalParticles', 'The same, with this many.', [t.integer], t.boolean, (self, total) =>
      Boolean(init(self, total)),
    )
    .mutates();

const systemClass = initializable(
  creatable(defineClass('cc.ParticleSystem', ParticleSystem, 'cc.Node', 'Emits particles.')),
  (self, total = DEFAULT_CAPACITY) => self.init(total),
)
  .query('initWithFile', 'Reads a plist, and tells whether it could.', [t.string], t.boolean, (self, file) =>
    Boolean(self.engine.service(ParticleLoader).load(file, self)),
  )
  .mutates()
  .query(
    'initWithDictionary',
    "The same, from a table of its keys and its picture's folder.",
    [t.value, t.optional(t.string, '')],
    t.boolean,
    (self, keys, folder) =>
      isDict(keys) && Boolean(self.engine.service(ParticleLoader).fromDictionary(keys, folder, self)),
  )
  .mutates()
  .static('getAllParticleSystems', 'Those that are on stage.', [], t.list(t.object(ParticleSystem)), ({ engine }) => [
    ...engine.service(RunningSystems).all,
  ])
  .pure()
  .method('unscheduleUpdate', 'Holds it still until it next enters.', [], (self) => {
    unscheduleUpdate(self);
    self.stopUpdates();
  })
  .property(
    'SourcePositionCompatible',
    "Whether a file's source position becomes the node's position.",
    t.boolean,
    'placesAtSource',
  )
  .property('AtlasIndex', 'A number that has no effect.', t.integer, 'atlasIndex')
  .inert('updateParticleQuads', 'Quads are made as it is drawn.')
  .inert('postStep', 'Quads are made as it is drawn.')
  .getter('BlendFunc', 'How it mixes with what is behind it.', t.blend, 'blend')
  .method('setBlendFunc', 'Sets that.', [t.blend], (self, blend) => self.setBlend(blend))
  .method('setBlendFunc', 'The same, from two factors.', [t.blendFactor, t.blendFactor], (self, source, destination) =>
    self.setBlend(blendOf(source, destination)),
  )
  .method('setTexture', 'Sets the texture.', [t.optional(texture)], (self, source) =>
    self.setFrame(source && new SpriteFrame(source)),
  )
  .method('resetSystem', 'Starts over. The live particles die at the next update.', [], (self) => self.restart())
  .method('start', 'As resetSystem.', [], (self) => self.restart())
  .method('stopSystem', 'Emits no more; the live particles live on.', [], (self) => self.stop())
  .method('stop', 'As stopSystem.', [], (self) => self.stop())
  .method('pauseEmissions', 'Emits no particles until resumeEmissions.', [], (self) => (self.emissionPaused = true))
  .method('resumeEmissions', 'Undoes pauseEmissions.', [], (self) => (self.emissionPaused = false))
  .method('addParticles', 'Emits some at once, up to the capacity.', [t.integer], (self, count) => self.emit(count))
  .method('update', 'Moves on by some seconds, to warm it up.', [t.number], (self, seconds) => self.update(seconds))
  .method('updateWithNoTime', 'As update(0).', [], (self) => self.update(0))
  .getter('Active', 'Whether it is emitting.', t.boolean, 'active')
  .getter('Paused', 'Whether emission is paused.', t.boolean, 'emissionPaused')
  .getter('ResourceFile', 'The plist that it came from.', t.string, 'path')
  .query(
    'isFull',
    'Whether it is at its capacity.',
    [],
    t.boolean,
    ({ particles }) => particles.count === particles.capacity,
  )
  .query('getParticleCount', 'How many are alive.', [], t.integer, ({ particles }) => particles.count)
  .query('getTotalParticles', 'The most that can be alive.', [], t.integer, ({ particles }) => particles.capacity)
  .method('setTotalParticles', 'Sets that, and the rate that fills it, and starts over.', [t.integer], (self, total) =>
    self.setCapacity(total),
  )
  .property(
    'AutoRemoveOnFinish',
    'Whether it removes itself when its last particle dies.',
    t.boolean,
    'autoRemoveOnFinish',
  )
  .property(
    'PositionType',
    'What live particles move with.',
    t.enumeration('position type', POSITION_TYPES),
    'positionType',
  )
  .query('isBlendAdditive', 'Whether particles add light.', [], t.boolean, (self) => self.blend === BLEND_ADDITIVE)
  .method('setBlendAdditive', 'Sets that.', [t.boolean], (self, adds) => {
    self.blend = adds ? BLEND_ADDITIVE : BLEND_NORMAL;
  })
  .query('getTexture', 'The texture.', [], t.optional(texture), (self) => self.frame?.texture)
  .method('setDisplayFrame', 'Shows a sprite frame.', [t.object(SpriteFrame)], (self, frame) => self.setFrame(frame))
  .method('setTextureWithRect', 'Shows part of a texture.', [texture, t.rect], (self, source, rect) => {
    self.setFrame(new SpriteFrame(source, { rect }));
  });

function setting<K extends keyof ParticleSettings>(
  key: K,
  doc: string,
  type: Codec<ParticleSettings[K]>,
  name = key[0].toUpperCase() + key.slice(1),
): void {
  systemClass
    .query(`get${name}`, doc, [], type, ({ settings }) => settings[key])
    .method(`set${name}`, doc, [type], ({ settings }, value) => (settings[key] = value));
}

const VARIED = {
  life: "A particle's seconds.",
  angle: 'The way that it starts, in degrees anticlockwise from the x axis.',
  startSize: 'Its size at the start.',
  endSize: 'Its size at the end; -1 for no change.',
  startSpin: 'Its rotation at the start.',
  endSpin: 'Its rotation at the end.',
  speed: 'Its speed at the start, in gravity mode.',
  radialAccel: 'Its acceleration away from the system, in gravity mode.',
  tangentialAccel: 'Its acceleration round the system, in gravity mode.',
  startRadius: 'Its distance at the start, in radius mode.',
  endRadius: 'Its distance at the end, in radius mode; -1 for no change.',
  rotatePerSecond: 'The degrees a second that it circles, in radius mode.',
} as const;

for (const key of Object.keys(VARIED) as (keyof typeof VARIED)[]) {
  setting(key, VARIED[key], t.number);
  setting(`${key}Var`, `How far ${key} varies either way.`, t.number);
}
for (const key of ['startColor', 'endColor'] as const) {
  setting(key, `A particle's colour at ${key === 'startColor' ? 'the start' : 'the end'}.`, t.color4f);
  setting(`${key}Var`, `How far ${key} varies either way.`, t.color4f);
}
setting('mode', 'Gravity or radius.', t.enumeration('emitter mode', ['gravity', 'radius']), 'EmitterMode');
setting('duration', 'The seconds that it emits for; -1 for ever.', t.number);
setting('emissionRate', 'Particles a second.', t.number);
setting('sourcePosition', 'Where particles are emitted, in gravity mode.', t.point);
setting('posVar', 'How far that varies either way.', t.point);
setting('gravity', 'The acceleration of every particle, in gravity mode.', t.point);
setting('rotationIsDir', 'Whether a particle starts turned to the way that it flies.', t.boolean);

function presetClass(name: PresetName): ClassDeclaration<ParticleSystem> {
  const create = ({ engine }: Binder, total: number = PRESETS[name].capacity): ParticleSystem =>
    applyPreset(new ParticleSystemQuad(engine, total), name, total);
  const declaration = defineClass(
    `cc.Particle${name}`,
    ParticleSystemQuad,
    'cc.ParticleSystemQuad',
    `A ready-made system: ${name}.`,
  )
    .constructs('create', 'With its usual number of particles.', [], (lua) => create(lua))
    .constructs('createWithTotalParticles', 'With this many.', [t.integer], create);
  return initializable(declaration, (self, total) => applyPreset(self, name, total));
}

export const particleClasses = [
  systemClass,
  creatable(defineClass('cc.ParticleSystemQuad', ParticleSystemQuad, 'cc.ParticleSystem', 'As cc.ParticleSystem.')),
  ...(Object.keys(PRESETS) as PresetName[]).map(presetClass),
  defineNamespace('cc', 'The engine.').constants({
    ...numbered('GRAVITY RADIUS', 'PARTICLE_MODE_'),
    ...numbered('FREE RELATIVE GROUPED', 'POSITION_TYPE_'),
    PARTICLE_DURATION_INFINITY: UNLIMITED,
    PARTICLE_START_SIZE_EQUAL_TO_END_SIZE: UNLIMITED,
    PARTICLE_START_RADIUS_EQUAL_TO_END_RADIUS: UNLIMITED,
  }),
];
