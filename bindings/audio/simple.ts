import { SimpleAudio } from '../../core/audio/simple-audio.ts';
import type { Voice } from '../../core/audio/voice.ts';
import type { Binder } from '../tolua/binder.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const flag = t.optional(t.boolean, false);
/** Scripts pass on whatever `playEffect` gave them, or nil if they never called it. */
const id = t.optional(t.integer, 0);

const audioOf = ({ engine }: Binder): SimpleAudio => engine.service(SimpleAudio);
const effect = (lua: Binder, number: number): Voice | undefined =>
  audioOf(lua).mixer.voice(number, audioOf(lua).effectBus);

export function setPaused(paused: boolean, ...voices: (Voice | undefined)[]): void {
  for (const voice of voices) if (voice) voice.paused = paused;
}

/**
 * Declares what a class can do to the one `SimpleAudio`, except for playing.
 * @param music The word for the music in the names of its methods.
 */
export function withSimpleAudio<T extends object>(
  declaration: ClassDeclaration<T>,
  music: string,
): ClassDeclaration<T> {
  return declaration
    .method('preloadEffect', 'Starts loading an effect.', [t.string], (_, file, lua) => audioOf(lua).mixer.load(file))
    .pure()
    .method('unloadEffect', 'Stops and forgets an effect.', [t.string], (_, file, lua) =>
      audioOf(lua).mixer.unload(file),
    )
    .external()
    .method('pauseEffect', 'Pauses an effect.', [id], (_, number, lua) => setPaused(true, effect(lua, number)))
    .external()
    .method('resumeEffect', 'Resumes an effect.', [id], (_, number, lua) => setPaused(false, effect(lua, number)))
    .external()
    .method('stopEffect', 'Stops an effect.', [id], (_, number, lua) => audioOf(lua).mixer.stop(effect(lua, number)))
    .external()
    .method('pauseAllEffects', 'Pauses every effect.', [], (_, lua) => setPaused(true, ...audioOf(lua).effects))
    .external()
    .method('resumeAllEffects', 'Resumes every effect.', [], (_, lua) => setPaused(false, ...audioOf(lua).effects))
    .external()
    .method('stopAllEffects', 'Stops every effect.', [], (_, lua) => audioOf(lua).stopEffects())
    .external()
    .query('getEffectsVolume', 'From 0 to 1.', [], t.number, (_, lua) => audioOf(lua).effectBus.volume)
    .method('setEffectsVolume', 'Sets it, also for effects that are playing.', [t.number], (_, volume, lua) =>
      audioOf(lua).mixer.setVolume(audioOf(lua).effectBus, volume),
    )
    .external()
    .method(`preload${music}`, 'Starts loading a piece.', [t.string], (_, file, lua) => audioOf(lua).mixer.load(file))
    .pure()
    .method(`stop${music}`, 'Stops the music; true also forgets the file.', [flag], (_, forget, lua) =>
      audioOf(lua).stopMusic(forget),
    )
    .external()
    .method(`pause${music}`, 'Pauses the music.', [], (_, lua) => setPaused(true, audioOf(lua).music))
    .external()
    .method(`resume${music}`, 'Resumes the music.', [], (_, lua) => setPaused(false, audioOf(lua).music))
    .external()
    .method(`rewind${music}`, 'Plays the last piece from its start.', [], (_, lua) => audioOf(lua).rewindMusic())
    .external()
    .query(`willPlay${music}`, 'Whether there is a piece to rewind.', [], t.boolean, (_, lua) => audioOf(lua).hasMusic)
    .pure()
    .query(
      `is${music}Playing`,
      'Whether music is playing, or will once it has loaded.',
      [],
      t.boolean,
      (_, lua) => audioOf(lua).music?.paused === false,
    )
    .query(`get${music}Volume`, 'From 0 to 1.', [], t.number, (_, lua) => audioOf(lua).musicBus.volume)
    .method(`set${music}Volume`, 'Sets it, for this piece and later ones.', [t.number], (_, volume, lua) =>
      audioOf(lua).mixer.setVolume(audioOf(lua).musicBus, volume),
    )
    .external();
}

export const simpleAudioClass = withSimpleAudio(
  defineClass('cc.SimpleAudioEngine', SimpleAudio, undefined, 'Plays one piece of music, and effects over it.'),
  'Music',
)
  .constructs('getInstance', 'The one player.', [], audioOf)
  .pure()
  .static('destroyInstance', 'Stops everything, forgets the files and resets the volumes.', [], t.none, (lua) =>
    audioOf(lua).reset(),
  )
  .query(
    'playEffect',
    'Plays a file, with loop, pitch, pan and gain, and gives its id; 0 when it cannot.',
    [t.string, flag, t.optional(t.number), t.optional(t.number), t.optional(t.number)],
    t.integer,
    (self, file, loop, pitch, pan, volume) => self.playEffect(file, { loop, pitch, pan, volume })?.id ?? 0,
  )
  .external()
  .method('playMusic', 'Plays a file in place of the last; true loops it.', [t.string, flag], (self, file, loop) =>
    self.playMusic(file, loop),
  )
  .external();
