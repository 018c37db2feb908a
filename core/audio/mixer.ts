import type { Project } from '../assets/project.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { type AudioDevice, SilentDevice } from './device.ts';
import { type Bus, type Sound, toVolume, Voice, type VoiceOptions } from './voice.ts';
import { WebAudioDevice } from './web-audio.ts';

/** Loads sounds and plays them. It owns each voice until that ends. Pausing the director does not pause it. */
export class Mixer {
  private readonly device: AudioDevice;
  private readonly sounds = new Map<string, Sound>();
  private readonly voices = new Map<number, Voice>();
  /** Names that have been warned of. A game may ask for a sound in every frame. */
  private readonly missing = new Set<string>();
  private project: Project;
  private lastId = 0;

  constructor(private readonly engine: Engine) {
    this.project = engine.files.project;
    const audible = engine.platform.canvas && typeof AudioContext === 'function';
    this.device = audible ? new WebAudioDevice() : new SilentDevice();
    engine.events.on('frame', this.advance);
    engine.events.on('end', this.stopAll);
  }

  /** Starts loading a file. `onLoaded` is called in a later frame. A bad file gives one warning. */
  load(name: string, onLoaded?: (loaded: boolean) => void): Sound | undefined {
    const sound = this.find(name);
    if (sound && !sound.clip && !sound.failed) {
      if (onLoaded) sound.waiting.push(onLoaded);
    } else if (onLoaded) {
      this.engine.background.post(() => onLoaded(sound?.clip !== undefined));
    }
    return sound?.failed ? undefined : sound;
  }

  /** Stops a file's voices, and forgets it. */
  unload(name: string): void {
    const path = this.engine.files.find(name);
    for (const voice of this.voices.values()) if (voice.sound.path === path) this.stop(voice);
    if (path !== undefined) this.sounds.delete(path);
  }

  /** Forgets every file that is not playing. */
  unloadIdle(): void {
    const playing = new Set([...this.voices.values()].map((voice) => voice.sound));
    for (const [path, sound] of this.sounds) if (!playing.has(sound)) this.sounds.delete(path);
  }

  /** The voice starts as soon as its file has loaded. Ids count up from 1. */
  play(name: string, bus: Bus, options: VoiceOptions = {}): Voice | undefined {
    const sound = this.load(name);
    if (!sound) return undefined;
    const voice = new Voice(++this.lastId, sound, bus, this.device, options).retain();
    this.voices.set(voice.id, voice);
    voice.startPlayback();
    return voice;
  }

  voice(id: number, bus: Bus): Voice | undefined {
    const voice = this.voices.get(id);
    return voice?.bus === bus ? voice : undefined;
  }

  /** A copy, oldest first. */
  voicesOn(bus: Bus): Voice[] {
    return [...this.voices.values()].filter((voice) => voice.bus === bus);
  }

  stop(voice: Voice | undefined): void {
    if (voice && this.voices.delete(voice.id)) voice.release('it ended');
  }

  setVolume(bus: Bus, volume: number): void {
    bus.volume = toVolume(volume);
    for (const voice of this.voicesOn(bus)) voice.updateGain();
  }

  dispose(): void {
    this.stopAll();
    this.engine.events.off('frame', this.advance);
    this.device.dispose();
  }

  private readonly stopAll = (): void => {
    for (const voice of this.voices.values()) this.stop(voice);
  };

  private readonly advance = (seconds: number): void => {
    for (const voice of this.voices.values()) {
      voice.advance(seconds);
      if (voice.finished) this.finish(voice);
    }
  };

  /** The callback runs inside the next frame, when the voice no longer counts as playing. */
  private finish(voice: Voice): void {
    this.stop(voice.retain());
    this.engine.background.post(() => {
      try {
        voice.onFinish?.();
      } finally {
        voice.release('it ended');
      }
    });
  }

  private find(name: string): Sound | undefined {
    let path: string;
    try {
      path = this.engine.files.locate(name);
    } catch (error) {
      if (!this.missing.has(name)) this.warn(name, error);
      this.missing.add(name);
      return undefined;
    }
    // A hot update may have changed any file. What is playing plays on.
    if (this.project !== this.engine.files.project) this.sounds.clear();
    this.project = this.engine.files.project;
    let sound = this.sounds.get(path);
    if (!sound) {
      this.sounds.set(path, (sound = { path, clip: undefined, failed: false, waiting: [] }));
      this.engine.background.track(this.decode(sound, name));
    }
    return sound;
  }

  private async decode(sound: Sound, name: string): Promise<void> {
    const { files, background } = this.engine;
    let downloaded = false;
    try {
      const bytes = await files.load(sound.path);
      downloaded = true;
      const clip = await this.device.decode(bytes);
      background.post(() => this.finishLoading(Object.assign(sound, { clip })));
    } catch (error) {
      background.post(() => {
        this.warn(name, error);
        // A download may work the next time; a decoding will not.
        if (!downloaded) this.sounds.delete(sound.path);
        this.finishLoading(Object.assign(sound, { failed: true }));
      });
    }
  }

  private finishLoading(sound: Sound): void {
    for (const voice of this.voices.values()) {
      if (voice.sound !== sound) continue;
      if (sound.failed) this.stop(voice);
      else voice.startPlayback();
    }
    for (const callback of sound.waiting.splice(0)) callback(!sound.failed);
  }

  private warn(name: string, error: unknown): void {
    this.engine.warn(`cannot load sound "${name}": ${messageOf(error)}`);
  }
}
