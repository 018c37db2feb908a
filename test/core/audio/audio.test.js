import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MemoryProject } from '../../../core/assets/project.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { mp3, wav } from './sounds.js';

const FILES = {
  'res/hit.wav': wav(0.5),
  'res/theme.wav': wav(2),
  'res/voice.mp3': mp3(50),
  'res/tick.mp3': mp3(2),
  'res/misnamed.ogg': wav(1),
  'res/text.mp3': 'not a sound',
  'res/empty.wav': '',
  'res/picture.wav': png(4, 4),
};

async function studio(main = '', files = FILES) {
  const game = await play(`simple = cc.SimpleAudioEngine:getInstance() audio = ccexp.AudioEngine ${main}`, files);
  async function load() {
    await game.runtime.engine.background.settled();
    game.step(1, 0);
  }
  await load();
  return { ...game, load, pass: (seconds) => game.step(1, seconds) };
}

describe('AudioEngine', () => {
  test('a sound loads, plays, pauses, seeks and ends, and then calls back once', async () => {
    const game = await studio();
    const { handlers } = game.runtime.stats();
    game.lua(`id = audio:play2d("theme.wav")
      audio:setFinishCallback(id, function(...) print(audio:getPlayingAudioCount(), ...) end)`);
    const status = () => game.get('{ audio:getState(id), audio:getCurrentTime(id), audio:getDuration(id) }');
    expect(status()).toEqual([0, 0, -1]);
    await game.load();
    game.pass(0.5);
    expect(status()).toEqual([1, 0.5, 2]);
    game.lua('audio:pause(id)');
    game.pass(9);
    expect(status()).toEqual([2, 0.5, 2]);
    expect(game.get('{ audio:setCurrentTime(id, 3), audio:setCurrentTime(id, 1.5) }')).toEqual([false, true]);
    game.lua('audio:resume(id)');
    game.step(3, 0.5);
    expect([status(), game.printed]).toEqual([[-1, 0, -1], ['0\t1\t/res/theme.wav']]);
    expect(game.runtime.stats().handlers).toBe(handlers);
  });

  test('a loop repeats until looping is turned off, also while the director is paused', async () => {
    const game = await studio('id = cc.AudioEngine:play2d("theme.wav", true, 7) director:pause()');
    game.pass(4.5);
    expect(game.get('{ audio:getCurrentTime(id), audio:isLoop(id), audio:getVolume(id) }')).toEqual([0.5, true, 1]);
    game.lua('audio:setLoop(id, false)');
    game.pass(1);
    expect(game.get('audio:getState(id)')).toBe(1);
    game.pass(0.5);
    expect(game.get('audio:getState(id)')).toBe(-1);
  });

  test.each(['stop(id)', 'stopAll()', 'uncache("hit.wav")', 'uncacheAll()', 'setEnabled(false)'])(
    '%s ends a sound, and releases its callback uncalled',
    async (call) => {
      const game = await studio();
      const { handlers } = game.runtime.stats();
      game.lua(`id = audio:play2d("hit.wav") audio:setFinishCallback(id, print) audio:${call}`);
      await game.load();
      game.step(2, 1);
      expect([game.get('audio:getState(id)'), game.printed, game.runtime.stats().handlers]).toEqual([-1, [], handlers]);
    },
  );

  test.each([
    ['voice.mp3', 1.2],
    ['tick.mp3', 0.048],
    ['misnamed.ogg', 1],
  ])('the length of %s is read from its content', async (file, seconds) => {
    const game = await studio(`id = audio:play2d("${file}")`);
    expect(game.get('audio:getDuration(id)')).toBeCloseTo(seconds, 2);
  });

  test('preload reports whether it could, and a preloaded sound plays at once', async () => {
    const game = await studio(`for _, file in ipairs { "absent.wav", "hit.wav", "text.mp3" } do
      audio:preload(file, function(loaded) print(file, loaded) end) end`);
    expect(new Set(game.printed)).toEqual(new Set(['absent.wav\tfalse', 'hit.wav\ttrue', 'text.mp3\tfalse']));
    expect(game.get('audio:getState(audio:play2d("hit.wav"))')).toBe(1);
  });

  test('after a hot update a sound is the new one, while the old plays on', async () => {
    const game = await studio('old = audio:play2d("theme.wav")');
    game.runtime.engine.files.project = new MemoryProject({ 'res/theme.wav': wav(3) });
    game.lua('new = audio:play2d("theme.wav")');
    await game.load();
    expect(game.get('{ audio:getDuration(old), audio:getDuration(new) }')).toEqual([2, 3]);
  });

  test('past the limit a sound is refused, with a warning', async () => {
    const game = await studio('audio:setMaxAudioInstance(2) function hit() return audio:play2d("hit.wav") end');
    expect(game.get('{ hit(), hit(), hit(), audio:setMaxAudioInstance(0) }')).toEqual([1, 2, -1, false]);
    expect(game.warnings).toEqual([expect.stringMatching(/"hit.wav": the limit of 2/)]);
  });

  test('profiles are found by name and by sound, and the default one limits the other sounds', async () => {
    const game = await studio(`audio:getDefaultProfile().maxInstances = 1
      own = audio:play2d("theme.wav", false, 1, { name = "steps", maxInstances = 3 })
      first, second = audio:play2d("theme.wav"), audio:play2d("theme.wav")`);
    expect(game.get('{ audio:getProfile(own).name, audio:getProfile("steps").maxInstances }')).toEqual(['steps', 3]);
    expect(game.get('{ audio:getProfile(first) == audio:getDefaultProfile(), second == cc.AUDIO_INVAILD_ID }')).toEqual(
      [true, true],
    );
    expect(game.get('audio:getProfile("none") or audio:getProfile(99)')).toBeUndefined();
  });

  test('a profile limits how many play, and how soon after each other', async () => {
    const game = await studio(`local profile = ccexp.AudioProfile:new()
      profile.name, profile.maxInstances, profile.minDelay = "steps", 2, 0.1
      function step() return audio:play2d("theme.wav", false, 1, profile) end`);
    const ids = [0, 0.05, 0.1, 0.2].map((seconds) => (game.pass(seconds), game.get('step()')));
    expect(ids).toEqual([1, -1, 2, -1]);
  });
});

describe('SimpleAudioEngine', () => {
  test('music plays, pauses, ends and rewinds', async () => {
    const game = await studio('simple:playMusic("theme.wav") print(simple:isMusicPlaying())');
    const after = (call, seconds) => (game.lua(call), game.pass(seconds), game.get('simple:isMusicPlaying()'));
    expect(game.printed).toEqual(['true']);
    expect(after('simple:pauseMusic()', 5)).toBe(false);
    expect(after('simple:resumeBackgroundMusic()', 1.5)).toBe(true);
    expect(after('simple:stopAllEffects() audio:stopAll()', 0)).toBe(true);
    expect(after('', 0.5)).toBe(false);
    expect(after('simple:rewindMusic()', 1.5)).toBe(true);
    expect(after('simple:stopMusic()', 0)).toBe(false);
  });

  test('new music takes the place of the old', async () => {
    const game = await studio('simple:playMusic("theme.wav", true) simple:playMusic("hit.wav")');
    game.pass(0.5);
    expect(game.get('simple:isMusicPlaying()')).toBe(false);
  });

  test('volumes are kept from 0 to 1, apart, until destroyInstance', async () => {
    const game = await studio('simple:setMusicVolume(0.25):setEffectsVolume(-3)');
    const volumes = () => game.get('{ simple:getMusicVolume(), simple:getEffectsVolume() }');
    expect(volumes()).toEqual([0.25, 0]);
    game.lua('cc.SimpleAudioEngine:destroyInstance()');
    expect(volumes()).toEqual([1, 1]);
  });

  test('a burst of effects is never refused, and an ended id is harmless', async () => {
    const game = await studio('for i = 1, 100 do id = simple:playEffect("hit.wav") end');
    game.lua('simple:pauseEffect(1):resumeEffect(1):stopEffect(1):stopEffect(nil)');
    expect([game.get('id'), game.warnings]).toEqual([100, []]);
  });
});

describe('a bad file', () => {
  test('that is missing is warned of once, by name', async () => {
    const game = await studio();
    expect(game.get('{ simple:playEffect("gone.wav"), audio:play2d("gone.wav") }')).toEqual([0, -1]);
    expect(game.warnings).toEqual([expect.stringMatching(/cannot load sound "gone.wav": no such file/)]);
  });

  test.each(['text.mp3', 'empty.wav', 'picture.wav'])('such as %s ends its sound, with one warning', async (file) => {
    const game = await studio(`id = audio:play2d("${file}", true)`);
    expect(game.get(`{ audio:getState(id), audio:play2d("${file}") }`)).toEqual([-1, -1]);
    expect(game.warnings).toEqual([expect.stringContaining(`cannot load sound "${file}": it is damaged`)]);
  });

  test('either plays or is warned of, wherever it is cut or corrupted', async () => {
    const damage = fc.tuple(fc.constantFrom(wav(0.05), mp3(4)), fc.nat(700), fc.nat(50), fc.nat(255));
    const damaged = fc.sample(damage, { seed: 1, numRuns: 60 }).map(([whole, length, at, byte], i) => {
      return [`res/${i}.snd`, whole.slice(0, length).fill(byte, at, at + 1)];
    });
    const game = await studio(
      'loaded = 0 for i = 0, 59 do audio:preload(i .. ".snd", function(ok) loaded = loaded + (ok and 1 or 0) end) end',
      Object.fromEntries(damaged),
    );
    expect(game.get('loaded') + game.warnings.length).toBe(60);
  });
});
