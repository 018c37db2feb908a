import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import type { Engine } from '../../engine.ts';
import { Affine } from '../../math/affine.ts';
import { toChannel } from '../../math/color.ts';
import { RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import { BLEND_FACTORS, blendOf } from '../../render/blend.ts';
import type { Renderer } from '../../render/renderer.ts';
import { Dirty } from '../../scene/dirty.ts';
import type { Node } from '../../scene/node.ts';
import { EffectNode } from '../effect-node.ts';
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

export const BLEND_ADDITIVE = blendOf(BLEND_FACTORS.SRC_ALPHA, BLEND_FACTORS.ONE);

/** What live particles move with: nothing, the system's parent, or the system. */
export const POSITION_TYPES = ['free', 'relative', 'grouped'] as const;

export class ParticleSystem extends EffectNode {
  settings = new ParticleSettings();
  positionType: (typeof POSITION_TYPES)[number] = 'free';
  /** Whether it leaves its parent once it has stopped and its last particle has gone. */
  autoRemoveOnFinish = false;
  /** Holds back new particles, while its duration runs on. */
  emissionPaused = false;
  /** The file that it came from, if any. */
  path = '';
  readonly particles: ParticleBuffer;
  private emitting = true;
  /** Whether it has emitted or run its course, so that stopping it before it starts does not remove it. */
  private hasEmitted = false;
  private elapsed = 0;
  /** Seconds of emission that have not yet made a particle. */
  private emitCounter = 0;
  /** From the node's space to the space in which particles store their origin. */
  private readonly emitterTransform = new Affine();
  private readonly placement = new Affine();

  constructor(engine: Engine, capacity: number) {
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

  /** Also sets the emission rate that keeps the system full, and starts over. */
  setCapacity(capacity: number): void {
    this.particles.capacity = capacity;
    this.settings.emissionRate = capacity && capacity / this.settings.life;
    this.restart();
  }

  /** Drops the live particles and starts over. */
  restart(): void {
    this.emitting = true;
    this.hasEmitted = false;
    this.elapsed = this.emitCounter = this.particles.count = 0;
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
    this.hasEmitted = true;
  }

  update(seconds: number): void {
    if (this.emitting && this.settings.emissionRate > 0) this.emitFor(seconds);
    this.particles.advance(this.settings, seconds);
    if (this.autoRemoveOnFinish && this.hasEmitted && !this.emitting && this.particles.count === 0)
      this.removeFromParent();
  }

  override draw(renderer: Renderer, world: Affine): void {
    // The particles change in each frame.
    this.invalidate(Dirty.Appearance);
    const { data, count } = this.particles;
    if (count === 0) return;
    const { blend, placement, displayFrame: frame } = this;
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
      // It all goes into the transform, because a fraction that is passed to a call is allocated.
      placement.a = acrossX * width;
      placement.b = acrossY * width;
      placement.c = upX * height;
      placement.d = upY * height;
      placement.tx = a * x + c * y + tx + acrossX * left + upX * bottom;
      placement.ty = b * x + d * y + ty + acrossY * left + upY * bottom;
      const color = this.vertexColor(
        toChannel(data[at + RED]),
        toChannel(data[at + GREEN]),
        toChannel(data[at + BLUE]),
        toChannel(data[at + ALPHA]),
      );
      renderer.rect(frame.texture, blend, placement, 0, 0, 1, 1, frame.uv, color);
    }
  }

  private emitFor(seconds: number): void {
    const { emissionRate, duration } = this.settings;
    const room = this.particles.capacity - this.particles.count;
    if (room > 0) {
      this.emitCounter += seconds;
      const count = Math.min(room, Math.floor(this.emitCounter * emissionRate + 1e-9) || 0);
      this.emitCounter -= count / emissionRate;
      this.emit(count);
    }
    this.elapsed += seconds;
    if (duration === UNLIMITED || this.elapsed <= duration) return;
    this.hasEmitted = true;
    this.stop();
  }

  private updateEmitterTransform(): Affine {
    const emitterTransform = this.emitterTransform.set(1, 0, 0, 1, 0, 0);
    if (this.positionType === 'free') placeInWorld(this, emitterTransform);
    else if (this.positionType === 'relative') emitterTransform.set(1, 0, 0, 1, this.x, this.y);
    return emitterTransform;
  }
}

/** As `toWorldTransform`, without allocating. `out` must start as the identity. */
function placeInWorld(node: Node, out: Affine): void {
  if (node.parent) placeInWorld(node.parent, out);
  node.computeWorld(out, out);
}
