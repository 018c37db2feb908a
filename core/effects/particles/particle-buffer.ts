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
export class ParticleBuffer {
  data = new Float32Array(0);
  count = 0;

  constructor(private readonly random: Random) {}

  /** Lowering it drops the particles that no longer fit. */
  get capacity(): number {
    return this.data.length / STRIDE;
  }
  set capacity(capacity: number) {
    const data = new Float32Array(checkCapacity(capacity) * STRIDE);
    this.count = Math.min(this.count, data.length / STRIDE);
    data.set(this.data.subarray(0, this.count * STRIDE));
    this.data = data;
  }

  /** Adds a particle. The buffer must not be full. The origin is the system's position now. */
  spawn(s: ParticleSettings, originX: number, originY: number): void {
    const { data } = this;
    const at = this.count++ * STRIDE;
    data[at + LIFE] = Math.max(0, this.vary(s.life, s.lifeVar));
    data[at + X] = this.vary(s.sourcePosition.x, s.posVar.x);
    data[at + Y] = this.vary(s.sourcePosition.y, s.posVar.y);
    data[at + ORIGIN_X] = originX;
    data[at + ORIGIN_Y] = originY;

    const { startColor: from, startColorVar: fromVar, endColor: to, endColorVar: toVar } = s;
    this.setRange(at, RED, this.channel(from.r, fromVar.r), this.channel(to.r, toVar.r));
    this.setRange(at, GREEN, this.channel(from.g, fromVar.g), this.channel(to.g, toVar.g));
    this.setRange(at, BLUE, this.channel(from.b, fromVar.b), this.channel(to.b, toVar.b));
    this.setRange(at, ALPHA, this.channel(from.a, fromVar.a), this.channel(to.a, toVar.a));
    const size = Math.max(0, this.vary(s.startSize, s.startSizeVar));
    this.setRange(at, SIZE, size, s.endSize === UNLIMITED ? size : Math.max(0, this.vary(s.endSize, s.endSizeVar)));
    this.setRange(at, SPIN, this.vary(s.startSpin, s.startSpinVar), this.vary(s.endSpin, s.endSpinVar));

    const angle = this.vary(s.angle, s.angleVar) * RADIANS_PER_DEGREE;
    if (s.mode === 'gravity') this.initGravityMode(s, at, angle);
    else this.initRadiusMode(s, at, angle);
  }

  /** Has every particle die at the next `age`. */
  expire(): void {
    for (let i = 0; i < this.count; i++) this.data[i * STRIDE + LIFE] = 0;
  }

  /**
   * Removes those that have lived their time, in Cocos's way, on which the moment of a system's end depends: the last live
   * particle takes a dead one's place, and is itself lost when all that follow it are dead.
   */
  age(seconds: number): void {
    const { data } = this;
    const elapsed = Math.fround(seconds);
    let firstDead = this.count;
    for (let i = this.count - 1; i >= 0; i--) if (!((data[i * STRIDE + LIFE] -= elapsed) > 0)) firstDead = i;
    for (let i = firstDead; i < this.count; i++) {
      if (data[i * STRIDE + LIFE] > 0) continue;
      let last = this.count - 1;
      while (last > 0 && !(data[last * STRIDE + LIFE] > 0)) last--;
      for (let field = 0; field < STRIDE; field++) data[i * STRIDE + field] = data[last * STRIDE + field];
      this.count = last;
    }
  }

  move(settings: ParticleSettings, seconds: number): void {
    const { data } = this;
    const gravityMode = settings.mode === 'gravity';
    for (let at = 0, end = this.count * STRIDE; at < end; at += STRIDE) {
      // Written out, since a loop over the six costs more than they do.
      data[at + RED] += data[at + RED + RATE] * seconds;
      data[at + GREEN] += data[at + GREEN + RATE] * seconds;
      data[at + BLUE] += data[at + BLUE + RATE] * seconds;
      data[at + ALPHA] += data[at + ALPHA + RATE] * seconds;
      data[at + SIZE] += data[at + SIZE + RATE] * seconds;
      data[at + SPIN] += data[at + SPIN + RATE] * seconds;
      if (gravityMode) this.stepGravityMode(settings, at, seconds);
      else this.stepRadiusMode(settings, at, seconds);
    }
  }

  private initGravityMode(s: ParticleSettings, at: number, angle: number): void {
    const { data } = this;
    const speed = this.vary(s.speed, s.speedVar);
    const x = (data[at + SPEED_X] = speed * Math.cos(angle));
    const y = (data[at + SPEED_Y] = speed * Math.sin(angle));
    data[at + RADIAL] = this.vary(s.radialAccel, s.radialAccelVar);
    data[at + TANGENTIAL] = this.vary(s.tangentialAccel, s.tangentialAccelVar);
    if (s.rotationIsDir) data[at + SPIN] = -Math.atan2(y, x) / RADIANS_PER_DEGREE;
  }

  private initRadiusMode(s: ParticleSettings, at: number, angle: number): void {
    const { data } = this;
    const radius = (data[at + RADIUS] = this.vary(s.startRadius, s.startRadiusVar));
    const end = s.endRadius === UNLIMITED ? radius : this.vary(s.endRadius, s.endRadiusVar);
    data[at + RADIUS_RATE] = (end - radius) / data[at + LIFE];
    data[at + ANGLE] = angle;
    data[at + ANGLE_RATE] = this.vary(s.rotatePerSecond, s.rotatePerSecondVar) * RADIANS_PER_DEGREE;
    this.stepRadiusMode(s, at, 0);
  }

  private stepGravityMode({ gravity, flip }: ParticleSettings, at: number, seconds: number): void {
    const { data } = this;
    const x = data[at + X];
    const y = data[at + Y];
    const distance = Math.sqrt(x * x + y * y) || 1;
    const radial = data[at + RADIAL] / distance;
    const tangential = data[at + TANGENTIAL] / distance;
    data[at + X] += (data[at + SPEED_X] += (gravity.x + x * radial - y * tangential) * seconds) * seconds * flip;
    data[at + Y] += (data[at + SPEED_Y] += (gravity.y + y * radial + x * tangential) * seconds) * seconds * flip;
  }

  private stepRadiusMode({ flip }: ParticleSettings, at: number, seconds: number): void {
    const { data } = this;
    const angle = (data[at + ANGLE] += data[at + ANGLE_RATE] * seconds);
    const radius = (data[at + RADIUS] += data[at + RADIUS_RATE] * seconds);
    data[at + X] = -Math.cos(angle) * radius;
    data[at + Y] = -Math.sin(angle) * radius * flip;
  }

  private setRange(at: number, field: number, from: number, to: number): void {
    const { data } = this;
    data[at + field] = from;
    data[at + field + RATE] = (to - from) / data[at + LIFE];
  }

  private channel(middle: number, variance: number): number {
    return clamp(this.vary(middle, variance), 0, 255);
  }

  private vary(middle: number, variance: number): number {
    return variance === 0 ? middle : middle + variance * (2 * this.random.next() - 1);
  }
}
