import { Jukebox } from '../../core/audio/jukebox.ts';
import type { Voice } from '../../core/audio/voice.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const flag = t.optional(t.boolean, false);
/** Scripts pass on whatever `playEffect` gave them, or nil if they never called it. */
const id = t.optional(t.integer, 0);

const effect = (self: Jukebox, number: number): Voice | undefined => self.mixer.voice(number, self.effectBus);

export function setPaused(paused: boolean, ...voices: (Voice | undefined)[]): void {
  for (const voice of voices) if (voice) voice.paused = paused;
}

export const simpleAudioClass = defineClass(
  'cc.SimpleAudioEngine',
  Jukebox,
  undefined,
  'Plays one piece of music, and effects over it.',
)
  .constructs('getInstance', 'The one player.', [], (lua) => lua.engine.service(Jukebox))
  .static('destroyInstance', 'Stops everything, forgets the files and resets the volumes.', [], t.none, (lua) =>
    lua.engine.service(Jukebox).reset(),
  )
  .method('preloadEffect', 'Starts loading an effect.', [t.string], (self, file) => self.mixer.load(file))
  .method('unloadEffect', 'Stops and forgets an effect.', [t.string], (self, file) => self.mixer.unload(file))
  .query(
    'playEffect',
    'Plays a file, with loop, pitch, pan and gain, and gives its id; 0 when it cannot.',
    [t.string, flag, t.optional(t.number), t.optional(t.number), t.optional(t.number)],
    t.integer,
    (self, file, loop, pitch, pan, volume) => self.playEffect(file, { loop, pitch, pan, volume })?.id ?? 0,
  )
  .method('pauseEffect', 'Pauses an effect.', [id], (self, number) => setPaused(true, effect(self, number)))
  .method('resumeEffect', 'Resumes an effect.', [id], (self, number) => setPaused(false, effect(self, number)))
  .method('stopEffect', 'Stops an effect.', [id], (self, number) => self.mixer.stop(effect(self, number)))
  .method('pauseAllEffects', 'Pauses every effect.', [], (self) => setPaused(true, ...self.effects))
  .method('resumeAllEffects', 'Resumes every effect.', [], (self) => setPaused(false, ...self.effects))
  .method('stopAllEffects', 'Stops every effect.', [], (self) => self.stopEffects())
  .query('getEffectsVolume', 'From 0 to 1.', [], t.number, (self) => self.effectBus.volume)
  .method('setEffectsVolume', 'Sets it, also for effects that are playing.', [t.number], (self, volume) =>
    self.mixer.setVolume(self.effectBus, volume),
  );

// Scripts of every age are about, and older ones say BackgroundMusic.
for (const music of ['Music', 'BackgroundMusic']) {
  simpleAudioClass
    .method(`preload${music}`, 'Starts loading a piece.', [t.string], (self, file) => self.mixer.load(file))
    .method(`play${music}`, 'Plays a file in place of the last; true loops it.', [t.string, flag], (self, file, loop) =>
      self.playMusic(file, loop),
    )
    .method(`stop${music}`, 'Stops the music; true also forgets the file.', [flag], (self, forget) =>
      self.stopMusic(forget),
    )
    .method(`pause${music}`, 'Pauses the music.', [], (self) => setPaused(true, self.music))
    .method(`resume${music}`, 'Resumes the music.', [], (self) => setPaused(false, self.music))
    .method(`rewind${music}`, 'Plays the last piece from its start.', [], (self) => self.rewindMusic())
    .query(`willPlay${music}`, 'Whether there is a piece to rewind.', [], t.boolean, (self) => self.hasMusic)
    .query(
      `is${music}Playing`,
      'Whether music is playing, or will once it has loaded.',
      [],
      t.boolean,
      (self) => self.music?.paused === false,
    )
    .query(`get${music}Volume`, 'From 0 to 1.', [], t.number, (self) => self.musicBus.volume)
    .method(`set${music}Volume`, 'Sets it, for this piece and later ones.', [t.number], (self, volume) =>
      self.mixer.setVolume(self.musicBus, volume),
    );
}
