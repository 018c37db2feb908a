/** A decoded sound. */
export interface AudioClip {
  /** In seconds. */
  readonly duration: number;
}

/** How a voice sounds. */
export interface PlaybackOptions {
  /** From 0 to 1. */
  readonly gain: number;
  /** Multiplies the speed. */
  readonly pitch: number;
  /** From -1, left, to 1. */
  readonly pan: number;
  readonly loop: boolean;
}

/** A clip that the device is playing. */
export interface Playback {
  /** Seconds into the clip, counting on past its end and through loops. */
  readonly position: number;
  setGain(gain: number): void;
  stop(): void;
}

/** Where sound goes. */
export interface AudioDevice {
  /** Rejects with the cause when the bytes are not a sound. */
  decode(bytes: Uint8Array): Promise<AudioClip>;
  /** `undefined` while the device cannot play, as before the player's first gesture. */
  play(clip: AudioClip, position: number, tone: PlaybackOptions): Playback | undefined;
  dispose(): void;
}

export const UNDECODABLE = 'it is damaged, or not in a format that can be played (use MP3, AAC, WAV, Ogg or FLAC)';

/** The containers that browsers decode, by the parser's names for them. */
const PLAYABLE = /^(MPEG|ADTS|WAVE|Ogg|FLAC|M4A|isom|iso2|mp4|dash|EBML)/i;

/** Makes no sound, but knows how long each is. */
export class SilentDevice implements AudioDevice {
  async decode(bytes: Uint8Array): Promise<AudioClip> {
    const duration = await measure(bytes).catch(() => undefined);
    if (!duration || !Number.isFinite(duration)) throw new Error(UNDECODABLE);
    return { duration };
  }

  play(): undefined {
    return undefined;
  }

  dispose(): void {}
}

/** The test is settled when the package is built, which keeps the parser out of the browser's bundle. */
async function measure(bytes: Uint8Array): Promise<number | undefined> {
  if (!import.meta.env.SSR) return (await new OfflineAudioContext(1, 1, 8000).decodeAudioData(copyOf(bytes))).duration;
  const { parseBuffer } = await import('music-metadata');
  const { format } = await parseBuffer(bytes, undefined, { duration: true, skipCovers: true });
  if (!PLAYABLE.test(format.container ?? '')) return undefined;
  // The parser gives no length for an MP3 of only a few frames.
  return format.duration ?? (8 * bytes.length) / (format.bitrate ?? 0);
}

/** A browser takes away the buffer that it decodes. */
export function copyOf(bytes: Uint8Array): ArrayBuffer {
  return new Uint8Array(bytes).buffer;
}
