import type { Engine } from '../engine.ts';
import { Mixer } from './mixer.ts';
import { Bus, type Voice, type VoiceOptions } from './voice.ts';

/** One more effect than this stops the oldest. */
const MAX_EFFECTS = 32;

/** One piece of music at a time, and effects over it, each kind with a volume of its own. */
export class SimpleAudio {
  readonly mixer: Mixer;
  readonly musicBus = new Bus();
  readonly effectBus = new Bus();
  private track: { name: string; loop: boolean } | undefined = undefined;

  constructor(engine: Engine) {
    this.mixer = engine.service(Mixer);
  }

  get music(): Voice | undefined {
    return this.mixer.voicesOn(this.musicBus)[0];
  }

  get effects(): Voice[] {
    return this.mixer.voicesOn(this.effectBus);
  }

  /** Whether there is a piece to rewind. */
  get hasMusic(): boolean {
    return this.track !== undefined;
  }

  /** Decoded music is large, so the piece that this replaces is forgotten. */
  playMusic(name: string, loop: boolean): void {
    this.stopMusic(name !== this.track?.name);
    this.track = this.mixer.play(name, this.musicBus, { loop }) && { name, loop };
  }

  stopMusic(forget: boolean): void {
    this.mixer.stop(this.music);
    if (!forget || !this.track) return;
    this.mixer.unload(this.track.name);
    this.track = undefined;
  }

  /** Plays the last piece from its start, even if it has ended. */
  rewindMusic(): void {
    if (this.track) this.playMusic(this.track.name, this.track.loop);
  }

  playEffect(name: string, options: VoiceOptions): Voice | undefined {
    const voice = this.mixer.play(name, this.effectBus, options);
    const { effects } = this;
    if (effects.length > MAX_EFFECTS)
      this.mixer.stop(effects.find((each) => !each.loop && each !== voice) ?? effects[0]);
    return voice;
  }

  stopEffects(): void {
    for (const voice of this.effects) this.mixer.stop(voice);
  }

  /** Back to how it began. */
  reset(): void {
    this.stopMusic(true);
    this.stopEffects();
    this.musicBus.volume = this.effectBus.volume = 1;
    this.mixer.unloadIdle();
  }
}
