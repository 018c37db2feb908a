import { clamp, RADIANS_PER_DEGREE } from '../../math/geometry.ts';
import type { Random } from '../../math/random.ts';
import { checkCapacity, type ParticleSettings, UNLIMITED } from './settings.ts';

// The places of a particle's numbers. Each of RED to SPIN changes steadily, by the number RATE places after it.
export const [X, Y, ORIGIN_X, ORIGIN_Y, RED, GREEN, BLUE, ALPHA, SIZE, SPIN] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const RATE = 6;
const LIFE = 16;
// The two modes share the last four.
const [SPEED_X, SPEED_Y, RADIAL, TANGENTIAL] = [17, 18, 19, 20];
const [ANGLE, ANGLE_RATE, RADIUS, RADIUS_RATE] = [17, 18, 19, 20];
export const STRIDE = 21;

/** The live particles of a system, side by side in one array. */
export class Swarm {
  numbers = new Float32Array(0);
  count = 0;

  constructor(private readonly random: Random) {}

  /** Lowering it drops the particles that no longer fit. */
  get capacity(): number {
    return this.numbers.length / STRIDE;
  }
  set capacity(capacity: number) {
    const numbers = new Float32Array(checkCapacity(capacity) * STRIDE);
    this.count = Math.min(this.count, numbers.length / STRIDE);
    numbers.set(this.numbers.subarray(0, this.count * STRIDE));
    this.numbers = numbers;
  }

  /** Adds a particle, which there must be room for. The origin is where the system is as it is born. */
  spawn(s: ParticleSettings, originX: number, originY: number): void {
    const { numbers } = this;
    const at = this.count++ * STRIDE;
    numbers[at + LIFE] = Math.max(0, this.vary(s.life, s.lifeVar));
    numbers[at + X] = this.vary(s.sourcePosition.x, s.posVar.x);
    numbers[at + Y] = this.vary(s.sourcePosition.y, s.posVar.y);
    numbers[at + ORIGIN_X] = originX;
    numbers[at + ORIGIN_Y] = originY;

    const { startColor: from, startColorVar: fromVar, endColor: to, endColorVar: toVar } = s;
    this.span(at, RED, this.channel(from.r, fromVar.r), this.channel(to.r, toVar.r));
    this.span(at, GREEN, this.channel(from.g, fromVar.g), this.channel(to.g, toVar.g));
    this.span(at, BLUE, this.channel(from.b, fromVar.b), this.channel(to.b, toVar.b));
    this.span(at, ALPHA, this.channel(from.a, fromVar.a), this.channel(to.a, toVar.a));
    const size = Math.max(0, this.vary(s.startSize, s.startSizeVar));
    this.span(at, SIZE, size, s.endSize === UNLIMITED ? size : Math.max(0, this.vary(s.endSize, s.endSizeVar)));
    this.span(at, SPIN, this.vary(s.startSpin, s.startSpinVar), this.vary(s.endSpin, s.endSpinVar));

    const angle = this.vary(s.angle, s.angleVar) * RADIANS_PER_DEGREE;
    if (s.mode === 'gravity') this.launch(s, at, angle);
    else this.orbit(s, at, angle);
  }

  /** The last particle takes the place of one that has died. */
  advance(settings: ParticleSettings, seconds: number): void {
    const { numbers } = this;
    const thrown = settings.mode === 'gravity';
    for (let at = 0; at < this.count * STRIDE;) {
      if (!((numbers[at + LIFE] -= seconds) > 0)) {
        const last = --this.count * STRIDE;
        for (let i = 0; i < STRIDE; i++) numbers[at + i] = numbers[last + i];
        continue;
      }
      for (let i = at + RED; i <= at + SPIN; i++) numbers[i] += numbers[i + RATE] * seconds;
      if (thrown) this.fly(settings, at, seconds);
      else this.circle(settings, at, seconds);
      at += STRIDE;
    }
  }

  private launch(s: ParticleSettings, at: number, angle: number): void {
    const { numbers } = this;
    const speed = this.vary(s.speed, s.speedVar);
    const x = (numbers[at + SPEED_X] = speed * Math.cos(angle));
    const y = (numbers[at + SPEED_Y] = speed * Math.sin(angle));
    numbers[at + RADIAL] = this.vary(s.radialAccel, s.radialAccelVar);
    numbers[at + TANGENTIAL] = this.vary(s.tangentialAccel, s.tangentialAccelVar);
    if (s.rotationIsDir) numbers[at + SPIN] = -Math.atan2(y, x) / RADIANS_PER_DEGREE;
  }

  private orbit(s: ParticleSettings, at: number, angle: number): void {
    const { numbers } = this;
    const radius = (numbers[at + RADIUS] = this.vary(s.startRadius, s.startRadiusVar));
    const end = s.endRadius === UNLIMITED ? radius : this.vary(s.endRadius, s.endRadiusVar);
    numbers[at + RADIUS_RATE] = (end - radius) / numbers[at + LIFE];
    numbers[at + ANGLE] = angle;
    numbers[at + ANGLE_RATE] = this.vary(s.rotatePerSecond, s.rotatePerSecondVar) * RADIANS_PER_DEGREE;
    this.circle(s, at, 0);
  }

  private fly({ gravity, flip }: ParticleSettings, at: number, seconds: number): void {
    const { numbers } = this;
    const x = numbers[at + X];
    const y = numbers[at + Y];
    const distance = Math.sqrt(x * x + y * y) || 1;
    const radial = numbers[at + RADIAL] / distance;
    const tangential = numbers[at + TANGENTIAL] / distance;
    numbers[at + X] += (numbers[at + SPEED_X] += (gravity.x + x * radial - y * tangential) * seconds) * seconds * flip;
    numbers[at + Y] += (numbers[at + SPEED_Y] += (gravity.y + y * radial + x * tangential) * seconds) * seconds * flip;
  }

  private circle({ flip }: ParticleSettings, at: number, seconds: number): void {
    const { numbers } = this;
    const angle = (numbers[at + ANGLE] += numbers[at + ANGLE_RATE] * seconds);
    const radius = (numbers[at + RADIUS] += numbers[at + RADIUS_RATE] * seconds);
    numbers[at + X] = -Math.cos(angle) * radius;
    numbers[at + Y] = -Math.sin(angle) * radius * flip;
  }

  private span(at: number, field: number, from: number, to: number): void {
    const { numbers } = this;
    numbers[at + field] = from;
    numbers[at + field + RATE] = (to - from) / numbers[at + LIFE];
  }

  private channel(middle: number, variance: number): number {
    return clamp(this.vary(middle, variance), 0, 255);
  }

  private vary(middle: number, variance: number): number {
    return variance === 0 ? middle : middle + variance * (2 * this.random.next() - 1);
  }
}
