import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Engine } from '../../engine.ts';
import { Affine } from '../../math/affine.ts';
import { packColor, toChannel } from '../../math/color.ts';
import { RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import { type Blend, BLEND_FACTORS, BLEND_NORMAL, blendOf } from '../../render/blend.ts';
import { Quad } from '../../render/quad.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Node } from '../../scene/node.ts';
import { EffectNode } from '../effect-node.ts';
import { ParticleBatchNode } from './particle-batch-node.ts';
import { ParticleSettings, UNLIMITED } from './settings.ts';
import { DefaultParticleTexture } from './default-texture.ts';
import {
  ALPHA,
  BLUE,
  GREEN,
  ORIGIN_X,
  ORIGIN_Y,
  RED,
  SIZE,
  SPIN,
  STRIDE,
  ParticleBuffer,
  X,
  Y,
} from './particle-buffer.ts';

export const DEFAULT_CAPACITY = 150;

export const BLEND_ADDITIVE = blendOf(BLEND_FACTORS.SRC_ALPHA, BLEND_FACTORS.ONE);

/** What live particles move with: nothing, the system's parent, or the system. */
export const POSITION_TYPES = ['free', 'relative', 'grouped'] as const;

const { fround } = Math;

/** The systems on stage, in the order in which they entered. */
export class RunningSystems {
  readonly all = new Set<ParticleSystem>();
}

export class ParticleSystem extends EffectNode {
  settings = new ParticleSettings();
  positionType: (typeof POSITION_TYPES)[number] = 'free';
  /** Whether it leaves its parent when its last particle dies. As in Cocos, it need not have stopped. */
  autoRemoveOnFinish = false;
  /** Holds back new particles, while its duration runs on. */
  emissionPaused = false;
  /** The file that it came from, if any. */
  path = '';
  /** Whether a file's source position is taken as the node's position, and not as an offset from that. */
  placesAtSource = true;
  /** Kept for scripts that ask. */
  atlasIndex = 0;
  /** Whether colours are multiplied by alpha. As in Cocos, `setFrame` and `setBlend` decide that, and nothing else. */
  premultipliesColor = false;
  readonly particles: ParticleBuffer;
  private emitting = true;
  private elapsed = 0;
  /** Seconds of emission that have not yet made a particle. */
  private emitCounter = 0;
  /** From the node's space to the space in which particles store their origin. */
  private readonly emitterTransform = new Affine();
  private readonly quad = new Quad();

  constructor(engine: Engine, capacity = DEFAULT_CAPACITY) {
    // It may throw, and so comes before the node is counted.
    const particles = Object.assign(new ParticleBuffer(engine.random), { capacity });
    super(engine);
    this.particles = particles;
  }

  get active(): boolean {
    return this.emitting;
  }

  /** Without a frame of its own, a soft dot. */
  get displayFrame(): SpriteFrame {
    return this.frame ?? this.engine.service(DefaultParticleTexture).frame;
  }

  setFrame(frame: SpriteFrame | undefined): void {
    if (frame?.texture !== this.frame?.texture) this.premultipliesColor = this.blend === BLEND_NORMAL;
    this.frame = frame;
  }

  setBlend(blend: Blend): void {
    if (blend !== this.blend) this.premultipliesColor = blend === BLEND_NORMAL;
    this.blend = blend;
  }

  /** Empties it, and gives it the defaults that Cocos's `init` methods do. */
  init(capacity: number): this {
    this.particles.capacity = capacity;
    this.particles.count = 0;
    this.settings.mode = 'gravity';
    [this.emitting, this.blend, this.positionType, this.autoRemoveOnFinish] = [true, BLEND_NORMAL, 'free', false];
    return this;
  }

  override enter(): void {
    this.engine.service(RunningSystems).all.add(this);
    super.enter();
  }

  override exit(): void {
    super.exit();
    this.engine.service(RunningSystems).all.delete(this);
  }

  /** Also sets the emission rate that keeps the system full, and starts over. */
  setCapacity(capacity: number): void {
    this.particles.capacity = capacity;
    this.settings.emissionRate = capacity && capacity / fround(this.settings.life);
    this.restart();
  }

  /** Starts over. The live particles die at the next update. */
  restart(): void {
    this.emitting = true;
    this.elapsed = 0;
    this.particles.expire();
  }

  /** Emits no more. The live particles live on. */
  stop(): void {
    this.emitting = false;
    this.emitCounter = 0;
  }

  /** Emits at once, up to the capacity. */
  emit(count: number): void {
    const { particles } = this;
    if (this.emissionPaused || !(count >= 1)) return;
    const { tx, ty } = this.updateEmitterTransform();
    for (let left = Math.min(count, particles.capacity - particles.count); left >= 1; left--)
      particles.spawn(this.settings, tx, ty);
  }

  update(seconds: number): void {
    if (this.emitting && this.settings.emissionRate > 0) this.emitFor(seconds);
    const { particles } = this;
    const hadParticles = particles.count > 0;
    particles.age(seconds);
    particles.move(this.settings, seconds);
    if (this.autoRemoveOnFinish && hadParticles && particles.count === 0) this.removeFromParent();
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { data, count } = this.particles;
    if (count === 0) return;
    const { quad, parent, displayFrame: frame } = this;
    const { blend: asked } = parent instanceof ParticleBatchNode ? parent : this;
    const { texture, uv } = frame;
    const blend = texture.blendFor(asked);
    const premultiplies =
      texture.isStraightInCocos || !this.frame ? blend !== asked || blend === BLEND_NORMAL : this.premultipliesColor;
    // The stored part of the frame, in a unit square about the origin.
    const left = frame.left / frame.width - 0.5;
    const bottom = frame.bottom / frame.height - 0.5;
    const width = (frame.right - frame.left) / frame.width;
    const height = (frame.top - frame.bottom) / frame.height;
    const { a, b, c, d, tx, ty } = world;
    const emitter = this.updateEmitterTransform();
    const inverseDeterminant = 1 / (emitter.a * emitter.d - emitter.b * emitter.c);
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      // How far the system has moved since it emitted the particle, in the node's space.
      const offsetX = data[at + ORIGIN_X] - emitter.tx;
      const offsetY = data[at + ORIGIN_Y] - emitter.ty;
      const x = data[at + X] + (emitter.d * offsetX - emitter.c * offsetY) * inverseDeterminant;
      const y = data[at + Y] + (emitter.a * offsetY - emitter.b * offsetX) * inverseDeterminant;
      const size = Math.max(0, data[at + SIZE]);
      const spin = -data[at + SPIN] * RADIANS_PER_DEGREE;
      const cos = spin === 0 ? size : size * Math.cos(spin);
      const sin = spin === 0 ? 0 : size * Math.sin(spin);
      const acrossX = a * cos + c * sin;
      const acrossY = b * cos + d * sin;
      const upX = c * cos - a * sin;
      const upY = d * cos - b * sin;
      quad.acrossX = acrossX * width;
      quad.acrossY = acrossY * width;
      quad.upX = upX * height;
      quad.upY = upY * height;
      quad.x = a * x + c * y + tx + acrossX * left + upX * bottom;
      quad.y = b * x + d * y + ty + acrossY * left + upY * bottom;
      const alpha = toChannel(data[at + ALPHA]);
      const red = toChannel(data[at + RED]);
      const green = toChannel(data[at + GREEN]);
      const blue = toChannel(data[at + BLUE]);
      const color = premultiplies
        ? packColor(red, green, blue, alpha)
        : red | (green << 8) | (blue << 16) | (alpha << 24);
      renderer.placedQuad(texture, blend, quad, uv, color);
    }
  }

  /** It counts in Cocos's single precision, so that particles start and the system stops in the same frames. */
  private emitFor(seconds: number): void {
    const { emissionRate, duration } = this.settings;
    const interval = fround(1 / fround(emissionRate));
    const room = this.particles.capacity - this.particles.count;
    if (room > 0) {
      this.emitCounter = Math.max(0, fround(this.emitCounter + fround(seconds)));
      const count = Math.min(room, Math.trunc(fround(this.emitCounter / interval)) || 0);
      this.emitCounter = fround(this.emitCounter - fround(interval * count)) || 0;
      this.emit(count);
    }
    this.elapsed = Math.max(0, fround(this.elapsed + fround(seconds)));
    if (duration !== UNLIMITED && this.elapsed > fround(duration)) this.stop();
  }

  private updateEmitterTransform(): Affine {
    const emitterTransform = this.emitterTransform.set(1, 0, 0, 1, 0, 0);
    if (this.positionType === 'free') placeInWorld(this, emitterTransform);
    else if (this.positionType === 'relative') emitterTransform.set(1, 0, 0, 1, this.x, this.y);
    return emitterTransform;
  }
}

/** The class of every system that Cocos can draw, and so of those that files make. */
export class ParticleSystemQuad extends ParticleSystem {}

/** As `toWorldTransform`, without allocating. `out` must start as the identity. */
function placeInWorld(node: Node, out: Affine): void {
  if (node.parent) placeInWorld(node.parent, out);
  node.computeWorld(out, out);
}
