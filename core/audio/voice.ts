import { clamp } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { AudioDevice, AudioClip, Playback, PlaybackOptions } from './device.ts';

/** A sound file that is loading or has loaded. */
export interface Sound {
  /** The full path. */
  readonly path: string;
  /** `undefined` until it has loaded. */
  clip: AudioClip | undefined;
  failed: boolean;
  /** The callbacks that wait for it to load. */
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

/** A device whose clock stands still for this many seconds is not playing: there may be no speakers. */
const STALL_SECONDS = 0.5;

export const toVolume = (volume: number): number => clamp(volume, 0, 1) || 0;

/**
 * One playback of a sound, which dies when it ends. While it is audible, the device keeps its time. Otherwise frames
 * do, so that it lasts as long headless, or before the player's first gesture.
 */
export class Voice extends Ref implements PlaybackOptions {
  readonly pitch: number;
  readonly pan: number;
  /** Called when it plays to its end, but not when it is stopped. */
  onFinish: (() => void) | undefined = undefined;
  private _volume: number;
  private _loop: boolean;
  private _paused = false;
  private silentPosition = 0;
  private playback: Playback | undefined = undefined;
  /** The device's position in the last frame, and how long it has been that. */
  private lastPosition = 0;
  private stalledSeconds = 0;

  constructor(
    readonly id: number,
    readonly sound: Sound,
    readonly bus: Bus,
    private readonly device: AudioDevice,
    { loop = false, volume = 1, pitch = 1, pan = 0 }: VoiceOptions,
  ) {
    super();
    this._loop = loop;
    this._volume = toVolume(volume);
    this.pitch = clamp(pitch, 1 / 16, 16) || 1;
    this.pan = clamp(pan, -1, 1) || 0;
  }

  get state(): 'loading' | 'playing' | 'paused' {
    return this._paused ? 'paused' : this.sound.clip ? 'playing' : 'loading';
  }

  get gain(): number {
    return this._volume * this.bus.volume;
  }

  get volume(): number {
    return this._volume;
  }
  set volume(volume: number) {
    this._volume = toVolume(volume);
    this.updateGain();
  }

  get loop(): boolean {
    return this._loop;
  }
  set loop(loop: boolean) {
    if (loop === this._loop) return;
    const { position } = this;
    this._loop = loop;
    this.position = position;
  }

  get paused(): boolean {
    return this._paused;
  }
  set paused(paused: boolean) {
    if (paused === this._paused) return;
    const { position } = this;
    this._paused = paused;
    this.position = position;
  }

  /** In seconds. */
  get position(): number {
    const duration = this.sound.clip?.duration ?? Infinity;
    const position = this.playback?.position ?? this.silentPosition;
    return this._loop ? position % duration : Math.min(position, duration);
  }
  set position(position: number) {
    this.stopPlayback();
    this.silentPosition = position;
    this.startPlayback();
  }

  get finished(): boolean {
    const { clip } = this.sound;
    return clip !== undefined && !this._paused && !this._loop && this.position >= clip.duration - 1e-9;
  }

  updateGain(): void {
    this.playback?.setGain(this.gain);
  }

  /** Starts the sound on the device, if it is due and the device will take it. */
  startPlayback(): void {
    const { clip } = this.sound;
    if (clip && !this._paused && !this.finished) this.playback ??= this.device.play(clip, this.position, this);
  }

  advance(seconds: number): void {
    if (this.state !== 'playing') return;
    if (this.playback) return this.watchDevice(this.playback.position, seconds);
    this.silentPosition += seconds * this.pitch;
    this.startPlayback();
  }

  private watchDevice(position: number, seconds: number): void {
    this.stalledSeconds = position === this.lastPosition ? this.stalledSeconds + seconds : 0;
    this.lastPosition = position;
    if (this.stalledSeconds >= STALL_SECONDS) this.position += this.stalledSeconds * this.pitch;
  }

  protected override dispose(): void {
    this.stopPlayback();
  }

  private stopPlayback(): void {
    this.playback?.stop();
    this.playback = undefined;
    this.stalledSeconds = 0;
  }
}
