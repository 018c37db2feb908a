import type { Engine } from '../engine.ts';
import { Mixer } from './mixer.ts';
import { Bus, type Voice, type VoiceOptions } from './voice.ts';

export const MAX_VOICES = 32;

/** Limits that the voices of one name share. */
export class Profile {
  name = '';
  /** 0 for no limit. */
  maxInstances = 0;
  /** The least seconds from one start to the next. */
  minDelay = 0;
}

/** A limited number of voices, each controlled on its own. */
export class AudioEngine {
  readonly mixer: Mixer;
  limit = MAX_VOICES;
  /** For the sounds that are given none. */
  readonly defaultProfile = new Profile();
  private readonly bus = new Bus();
  private readonly profiles = new Map<string, { profile: Profile; voices: Voice[]; lastStart: number }>();
  private on = true;

  constructor(private readonly engine: Engine) {
    this.mixer = engine.service(Mixer);
  }

  get voices(): Voice[] {
    return this.mixer.voicesOn(this.bus);
  }

  /** Switching it off stops every voice. */
  get enabled(): boolean {
    return this.on;
  }
  set enabled(enabled: boolean) {
    this.on = enabled;
    if (!enabled) this.stopAll();
  }

  voice(id: number): Voice | undefined {
    return this.mixer.voice(id, this.bus);
  }

  play(name: string, options: VoiceOptions, profile = this.defaultProfile): Voice | undefined {
    if (!this.on || !this.allows(profile)) return undefined;
    if (this.voices.length >= this.limit) {
      this.engine.warn(`cannot play sound "${name}": the limit of ${this.limit} at once has been reached`);
      return undefined;
    }
    const voice = this.mixer.play(name, this.bus, options);
    if (voice) {
      this.profiles.set(profile.name, {
        profile,
        voices: [...this.playingUnder(profile), voice],
        lastStart: this.engine.time,
      });
    }
    return voice;
  }

  stopAll(): void {
    for (const voice of this.voices) this.mixer.stop(voice);
  }

  /** The profile of a sound that plays, or the last that was used under a name. */
  profileOf(key: number | string): Profile | undefined {
    if (typeof key === 'string') return this.profiles.get(key)?.profile;
    return [...this.profiles.values()].find(({ profile }) => this.playingUnder(profile).some(({ id }) => id === key))
      ?.profile;
  }

  private allows(profile: Profile): boolean {
    const { name, maxInstances, minDelay } = profile;
    if (maxInstances > 0 && this.playingUnder(profile).length >= maxInstances) return false;
    return this.engine.time - (this.profiles.get(name)?.lastStart ?? -Infinity) >= minDelay;
  }

  private playingUnder({ name }: Profile): Voice[] {
    return this.profiles.get(name)?.voices.filter((voice) => this.voice(voice.id)) ?? [];
  }
}
