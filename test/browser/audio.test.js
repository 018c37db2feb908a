import { expect, test } from 'vitest';
import { wav } from '../core/audio/sounds.js';
import { useBrowser } from '../support/browser.js';
import { folder } from '../support/files.js';

const { open, newPage, serve } = useBrowser(['--autoplay-policy=document-user-activation-required']);

const FILES = { 'res/tone.wav': wav(1), 'res/blip.wav': wav(0.1), 'res/broken.mp3': 'not a sound' };
const PLAYERS = 'simple = cc.SimpleAudioEngine:getInstance() audio = ccexp.AudioEngine ';
const SOON = { timeout: 10_000 };

/** Runs in the page. Gives it `peak()`, the loudest of the samples last sent to the speakers. */
function tapSpeakers() {
  const taps = new Map();
  const connect = Reflect.get(AudioNode.prototype, 'connect');
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      if (!taps.has(target)) taps.set(target, new AnalyserNode(target.context));
      connect.call(this, taps.get(target));
    }
    return connect.call(this, target);
  };
  window.peak = () => {
    const samples = new Float32Array(2048);
    for (const tap of taps.values()) tap.getFloatTimeDomainData(samples);
    return Math.round(20 * Math.max(...samples)) / 20;
  };
}

async function listen() {
  const game = await open('', FILES);
  await game.page.evaluate(tapSpeakers);
  await game.click(5, 5);
  await game.lua(PLAYERS);
  const hears = (level) =>
    expect.poll(() => game.step().then(() => game.page.evaluate(() => window.peak())), SOON).toBe(level);
  return { ...game, hears };
}

test('music reaches the speakers at its volume, and pauses, resumes and stops', async () => {
  const game = await listen();
  for (const [call, level] of Object.entries({
    'playMusic("tone.wav", true)': 0.5,
    'setMusicVolume(0.4)': 0.2,
    'pauseMusic()': 0,
    'resumeMusic()': 0.2,
    'stopMusic()': 0,
    'setEffectsVolume(0.4):playEffect("tone.wav", true, 1, 0, 0.5)': 0.1,
    'stopAllEffects()': 0,
  })) {
    await game.lua(`simple:${call}`);
    await game.hears(level);
  }
});

test('a sound ends by the audio clock and calls back, and a broken one is warned of as it is headless', async () => {
  const game = await listen();
  await game.lua('id = audio:play2d("blip.wav") audio:setFinishCallback(id, print) audio:play2d("broken.mp3")');
  await expect.poll(() => game.look().then(() => game.printed), SOON).toEqual(['1\t/res/blip.wav']);
  expect(game.warnings).toEqual([expect.stringContaining('cannot load sound "broken.mp3": it is damaged')]);
});

test('music that starts with the game is heard from the first click, and earlier effects are not', async () => {
  const main = `${PLAYERS} simple:setMusicVolume(0.4):playMusic("tone.wav", true)
    audio:setFinishCallback(audio:play2d("blip.wav"), function() print "blip ended" end)`;
  const server = await serve(folder({ ...FILES, 'src/main.lua': main }));
  const page = await newPage();
  await page.addInitScript(tapSpeakers);
  // To evaluate in a page counts as a gesture, so until the click it can only be listened to.
  await page.addInitScript(() => setInterval(() => console.log(`peak ${window.peak()}`), 20));
  const lines = [];
  page.on('console', (message) => lines.push(message.text()));
  const peaks = () => new Set(lines.filter((line) => line.startsWith('peak')));
  await page.goto(server.url);
  await expect.poll(() => lines.some((line) => line.includes('blip ended')), SOON).toBe(true);
  expect(peaks()).toEqual(new Set(['peak 0']));
  await page.mouse.click(50, 50);
  await expect.poll(() => peaks().has('peak 0.2'), SOON).toBe(true);
  expect([...peaks()].filter((line) => Number(line.slice(5)) > 0.2)).toEqual([]);
});

test('a sound ends although the device never plays it', async () => {
  const game = await open(PLAYERS, FILES);
  await game.page.evaluate(() => Object.defineProperty(BaseAudioContext.prototype, 'currentTime', { value: 0 }));
  await game.page.mouse.click(5, 5);
  await game.lua('audio:setFinishCallback(audio:play2d("tone.wav"), function() print("ended") end)');
  await game.step(50);
  expect(game.printed).toEqual([]);
  await game.step(50);
  expect([game.printed, await game.get('audio:getPlayingAudioCount()')]).toEqual([['ended'], 0]);
});
