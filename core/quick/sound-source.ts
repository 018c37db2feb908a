import { Mixer } from '../audio/mixer.ts';
import { Bus, type Voice } from '../audio/voice.ts';
import type { Engine } from '../engine.ts';

/** The sources of one game, which can be silenced together without changing their states. */
export class SoundSources {
  readonly bus = new Bus();
  /** The voices that `suspend` has paused. */
  readonly suspended = new Set<Voice>();
  readonly mixer: Mixer;

  constructor(engine: Engine) {
    this.mixer = engine.service(Mixer);
  }

  suspend(): void {
    for (const voice of this.mixer.voicesOn(this.bus)) {
      if (!voice.paused) this.suspended.add(voice);
      voice.paused = true;
    }
  }

  resume(): void {
    for (const voice of this.suspended) if (!voice.dead) voice.paused = false;
    this.suspended.clear();
  }
}

/** A source of OpenAL: it plays one sound at a time, and keeps its volume from one to the next. */
export class SoundSource {
  private volume = 1;
  private hasPlayed = false;
  private lastVoice: Voice | undefined = undefined;

  constructor(private readonly sources: SoundSources) {}

  get state(): 'initial' | 'playing' | 'paused' | 'stopped' {
    const { voice } = this;
    if (!voice) return this.hasPlayed ? 'stopped' : 'initial';
    return voice.paused && !this.sources.suspended.has(voice) ? 'paused' : 'playing';
  }

  private get voice(): Voice | undefined {
    return this.lastVoice && this.sources.mixer.voice(this.lastVoice.id, this.sources.bus);
  }

  play(path: string, loop: boolean): void {
    this.stop();
    this.hasPlayed = true;
    this.lastVoice = this.sources.mixer.play(path, this.sources.bus, { loop, volume: this.volume });
  }

  stop(): void {
    this.sources.mixer.stop(this.voice);
  }

  setPaused(paused: boolean): void {
    const { voice } = this;
    if (!voice) return;
    this.sources.suspended.delete(voice);
    voice.paused = paused;
  }

  setVolume(volume: number): void {
    this.volume = volume;
    if (this.voice) this.voice.volume = volume;
  }
}
