import { expect, test, vi } from 'vitest';
import { MemoryStorage } from '../../../server/index.ts';
import { writeFiles } from '../../support/files.js';
import { play } from '../../support/game.js';
import { player, shop, socketServer, until } from '../../support/net.js';

const clientOf = (url, token = 'ada') =>
  play(`
    rewards, refusals, failures, statuses = {}, {}, {}, {}
    local function collect(list) return function(value) table.insert(list, value) end end
    client = require("moonstage.dialog.client").new({
      url = "${url}", token = ${JSON.stringify(token)},
      onReward = collect(rewards), onRefused = collect(refusals), onFailure = collect(failures), onStatus = collect(statuses),
    })
    function panel() return scene:getChildByName("DialogPanel") end
    function text() return panel() and panel().screen.text end
    function press(index) local at = panel():getButtonPosition(index) driver.tap(at.x, at.y) end`);

async function talk(game) {
  await until(game, 'client.status == "online"');
  game.lua('client:talk("smith")');
  await until(game, 'panel() or #failures > 0');
}

/** A game that shows the smith's dialog. */
async function atSmith(options, files) {
  const server = await shop(options, files);
  const game = await clientOf(server.url);
  await talk(game);
  return { ...server, game };
}

/** Stands between a game and a server, and can lose what either sends, or the connection. */
async function relay(url) {
  const line = { losesUp: false, losesDown: false, cut: undefined, sent: [] };
  line.url = await socketServer((near) => {
    const far = new near.constructor(url);
    const opened = new Promise((resolve) => far.on('open', resolve));
    near.on('message', (data) => line.losesUp || opened.then(() => far.send(data.toString())));
    near.on('message', (data) => line.sent.push(JSON.parse(data).type));
    far.on('message', (data) => line.losesDown || near.send(data.toString()));
    far.on('error', () => near.terminate());
    near.on('close', () => far.terminate());
    line.cut = () => (Object.assign(line, { losesUp: false, losesDown: false }), near.terminate());
  });
  return line;
}

test('a press sends its choice once, and brings the reward and the next step', async () => {
  const { game, take } = await atSmith();
  await game.drive('panel().runner:press(1) panel().runner:press(1)');
  await until(game, 'text() == "You have 10"');
  expect(game.get('{ rewards, client.profile, refusals }')).toEqual([[{ gold: 10 }], { gold: 10 }, []]);
  expect(take).toHaveBeenCalledOnce();
  await game.drive('press(1) assert(not panel() and not client:isDialogOpen())');
});

test('a choice that was not offered is refused, and the panel works again', async () => {
  const { game } = await atSmith();
  await game.drive('press(2)');
  await until(game, 'refusals[1] == "not-offered"');
  await game.drive('press(1)');
  await until(game, '#rewards == 1');
});

test.each(['losesUp', 'losesDown'])('a choice across a connection that %s and drops grants once', async (loss) => {
  const { url, take } = await shop();
  const line = await relay(url);
  const game = await clientOf(line.url);
  await talk(game);
  line[loss] = true;
  await game.drive('press(1)');
  if (loss === 'losesDown') await vi.waitUntil(() => take.mock.calls.length > 0);
  line.cut();
  await until(game, 'text() == "You have 10"');
  line.cut();
  await until(game, '#statuses == 6');
  expect([game.get('rewards'), take.mock.calls.length]).toEqual([[{ gold: 10 }], 1]);
});

test('a chunk that sends and closes at once still gets its reward', async () => {
  const { game } = await atSmith(
    {},
    { 'hello.lua': 'function dlgMain(ui) ui:addButton("Go", function() ui:send("take"):close() end) end' },
  );
  await game.drive('press(1)');
  await until(game, '#rewards == 1');
});

test('a choice is tried again until the storage is back', async () => {
  const storage = new MemoryStorage();
  const { game, errors } = await atSmith({ storage });
  vi.spyOn(storage, 'save').mockRejectedValueOnce(new Error('down')).mockRejectedValueOnce(new Error('down'));
  await game.drive('press(1)');
  await until(game, 'text() == "You have 10"');
  expect([game.get('{ #rewards, #refusals }'), errors]).toEqual([
    [1, 0],
    ['down', 'down'],
  ]);
});

test('a new client gets the profile, but no reward from before its time', async () => {
  const { url } = await shop();
  const ada = await player(url);
  await ada.choose((await ada.talk()).id);
  const game = await clientOf(url);
  await until(game, 'client.status == "online"');
  expect(game.get('{ client.profile, rewards }')).toEqual([{ gold: 10 }, []]);
});

test("a dialog in a second tab closes the first tab's", async () => {
  const { game, url } = await atSmith();
  await (await player(url)).talk();
  await until(game, 'not panel()');
});

test.each([
  ['syntax', 'function dlgMain(ui)\n  ui:setText(\n', { line: 3 }],
  ['runtime', 'function dlgMain(ui)\n  cc.Director:getInstance()\nend', { line: 2 }],
  ['limit', 'function dlgMain(ui)\n  while true do pcall(error) end\nend', { line: 2, limit: 'steps' }],
  ['runtime', 'function dlgMain(ui)\n  error(("\\1\\255月"):rep(9000))\nend', { line: 2 }],
])('a %s failure closes the panel and tells the server, and the next dialog works', async (kind, source, details) => {
  const { game, failures, dialogs } = await atSmith({}, { 'hello.lua': source });
  const failure = { kind, chunk: 'hello.lua', ...details };
  expect([game.get('failures[1]'), game.get('panel()')]).toMatchObject([failure, undefined]);
  await expect.poll(() => failures).toMatchObject([{ ...failure, player: 'ada' }]);
  writeFiles(dialogs, { 'hello.lua': 'function dlgMain(ui) ui:setText("mended") end' });
  game.lua('client:talk("smith")');
  await until(game, 'text() == "mended"');
});

test('a refused token ends the attempts', async () => {
  const game = await clientOf((await shop({ authenticate: () => undefined })).url);
  await until(game, 'client.status == "refused"');
  await until(game, () => game.runtime.stats().handlers === 0);
  expect(game.get('client:talk("smith")')).toBe(false);
});

test('attempts back off, up to half a minute apart', async () => {
  const game = await clientOf('/nowhere');
  game.lua(`
    attempts = {}
    local create = cc.WebSocket.create
    function cc.WebSocket.create(...) table.insert(attempts, director:getTotalFrames() / 10) return create(...) end`);
  game.step(2000, 0.1);
  const gaps = game.get('attempts').map((at, i, all) => at - (all[i - 1] ?? 0));
  gaps.forEach((gap, i) => {
    const longest = Math.min(0.5 * 2 ** i, 30);
    expect(gap).toBeGreaterThanOrEqual(longest / 2 - 0.11);
    expect(gap).toBeLessThanOrEqual(longest + 0.21);
  });
  expect([gaps.length > 8, game.get('statuses')]).toEqual([true, ['connecting']]);
});

test('a server that falls silent is pinged, and then given up for a new connection', async () => {
  const line = await relay((await shop()).url);
  const game = await clientOf(line.url);
  await until(game, 'client.status == "online"');
  line.losesDown = true;
  game.step(16, 1);
  await expect.poll(() => line.sent).toEqual(['hello', 'ping']);
  game.step(15, 1);
  line.losesDown = false;
  await until(game, '#statuses == 4');
});

test('nonsense from a server raises no error', async () => {
  const nonsense = [
    '{',
    '7',
    '{}',
    '{"type":"news"}',
    '{"type":"welcome","rewards":[1]}',
    '{"type":"welcome"}',
    '{"type":"dialog","id":{}}',
    '{"type":"update","rewards":3}',
    '{"type":"close"}',
    '{"type":"dialog","id":"b","source":"","args":4}',
  ];
  const last = JSON.stringify({
    type: 'dialog',
    id: 'a',
    source: 'function dlgMain(ui) ui:setText(#args) end',
  });
  const game = await clientOf(await socketServer((socket) => [...nonsense, last].forEach((text) => socket.send(text))));
  await until(game, 'text() == "0"');
});

test('a shop with large args can rebuild its text and its hundred buttons without end', async () => {
  const source = `function dlgMain(ui)
    local function show(page)
      local rows = {}
      ui:clearButtons()
      for i = 1, 100 do
        local row = ("%s, page %d"):format(args[i].name, page)
        rows[i] = row
        ui:addButton(row, function() show(page + #rows) end)
      end
      ui:setText(table.concat(rows, "\\n"))
    end
    show(0)
  end`;
  const args = Array.from({ length: 5000 }, (_, id) => ({ id, name: `Potion of luck ${id}`, price: 5 }));
  const game = await play();
  const played = `local source, args = ...
    local panel = { show = function(_, screen) shown = screen end, dismiss = function() end }
    local runner = require("moonstage.dialog.runner").new({ source = source, args = args, panel = panel }):start()
    for _ = 1, 200 do runner:press(7) end
    return runner.chunk:getFailure() or shown.buttons[1].label`;
  expect(game.lua(played, source, args)).toBe('Potion of luck 0, page 20000');
});

test.for([
  ['{"type":"dialog","id":7,"source":"function dlgMain() end"}', '7', "'id' in 'dialog': string expected, got number"],
  ['{"type":"dialog","id":"a"}', 'a', "'source' in 'dialog': string expected, got nil"],
  ['{"type":"update","rewards":[{"serial":"1"}]}', '', "'rewards' in 'update': each needs a number as its 'serial'"],
  ['<html>', '', "it is not a JSON object with a 'type'"],
])('the malformed message %s is warned of and answered, once', async ([sent, id, problem]) => {
  const heard = [];
  const url = await socketServer((socket) => {
    socket.on('message', (data) => heard.push(JSON.parse(data)));
    const welcome = '{"type":"welcome","version":1,"player":"ada","rewards":[]}';
    for (const text of [welcome, sent, sent, '{"type":"refused","reason":"last"}']) socket.send(text);
  });
  const game = await clientOf(url);
  await until(game, '#refusals > 0');
  const message = `the dialog server sent a malformed message: ${problem}`;
  expect(game.warnings).toEqual([expect.stringContaining(message)]);
  await expect.poll(() => heard.slice(1)).toEqual([{ type: 'failed', id, kind: 'protocol', message }]);
});

test('a link gives its listener a table, whatever the server sends', async () => {
  const url = await socketServer((socket) => ['<html>', '7', '{"type":"last"}'].forEach((text) => socket.send(text)));
  const game = await play(`
    local function ignore() end
    heard = {}
    local function onMessage(_, message) table.insert(heard, message.type or "none") end
    local listener = { onOpen = ignore, onTick = ignore, onDown = ignore, onMessage = onMessage }
    require("moonstage.dialog.link").new("${url}", listener):start()`);
  await until(game, 'heard[#heard] == "last"');
  expect(game.get('heard')).toEqual(['none', 'none', 'last']);
});
