import { clamp } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { AudioDevice, Clip, Playback, Tone } from './device.ts';

/** A file that has been asked for. */
export interface Sound {
  /** The full path. */
  readonly path: string;
  /** `undefined` until it has loaded. */
  clip: Clip | undefined;
  failed: boolean;
  /** Those to tell whether it loaded. */
  readonly waiting: ((loaded: boolean) => void)[];
}

/** Voices that share a volume and are paused or stopped together. */
export class Bus {
  volume = 1;
}

export interface VoiceOptions {
  readonly loop?: boolean;
  readonly volume?: number;
  readonly pitch?: number;
  readonly pan?: number;
}

export const toVolume = (volume: number): number => clamp(volume, 0, 1) || 0;

/**
 * One playing of a sound, which dies when it ends. While it is heard, the device keeps its time. Otherwise frames do,
 * so that it lasts as long headless, or before the player's first gesture.
 */
export class Voice extends Ref implements Tone {
  readonly pitch: number;
  readonly pan: number;
  /** Called when it plays to its end, but not when it is stopped. */
  onFinish: (() => void) | undefined = undefined;
  private level: number;
  private loops: boolean;
  private resting = false;
  private silentPosition = 0;
  private playback: Playback | undefined = undefined;

  constructor(
    readonly id: number,
    readonly sound: Sound,
    readonly bus: Bus,
    private readonly device: AudioDevice,
    { loop = false, volume = 1, pitch = 1, pan = 0 }: VoiceOptions,
  ) {
    super();
    this.loops = loop;
    this.level = toVolume(volume);
    this.pitch = clamp(pitch, 1 / 16, 16) || 1;
    this.pan = clamp(pan, -1, 1) || 0;
  }

  get state(): 'loading' | 'playing' | 'paused' {
    return this.resting ? 'paused' : this.sound.clip ? 'playing' : 'loading';
  }

  get gain(): number {
    return this.level * this.bus.volume;
  }

  get volume(): number {
    return this.level;
  }
  set volume(volume: number) {
    this.level = toVolume(volume);
    this.updateGain();
  }

  get loop(): boolean {
    return this.loops;
  }
  set loop(loop: boolean) {
    if (loop === this.loops) return;
    const { position } = this;
    this.loops = loop;
    this.position = position;
  }

  get paused(): boolean {
    return this.resting;
  }
  set paused(paused: boolean) {
    if (paused === this.resting) return;
    const { position } = this;
    this.resting = paused;
    this.position = position;
  }

  /** In seconds. */
  get position(): number {
    const duration = this.sound.clip?.duration ?? Infinity;
    const position = this.playback?.position ?? this.silentPosition;
    return this.loops ? position % duration : Math.min(position, duration);
  }
  set position(position: number) {
    this.silence();
    this.silentPosition = position;
    this.makeHeard();
  }

  get finished(): boolean {
    const { clip } = this.sound;
    return clip !== undefined && !this.resting && !this.loops && this.position >= clip.duration - 1e-9;
  }

  updateGain(): void {
    this.playback?.setGain(this.gain);
  }

  /** Starts the sound on the device, if it is due and the device will take it. */
  makeHeard(): void {
    const { clip } = this.sound;
    if (clip && !this.resting && !this.finished) this.playback ??= this.device.play(clip, this.position, this);
  }

  advance(seconds: number): void {
    if (this.playback || this.state !== 'playing') return;
    this.silentPosition += seconds * this.pitch;
    this.makeHeard();
  }

  protected override dispose(): void {
    this.silence();
  }

  private silence(): void {
    this.playback?.stop();
    this.playback = undefined;
  }
}
