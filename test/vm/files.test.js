import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

// The expected output is LuaJIT 2.1's.
test.each([
  [
    'a file is written, appended to and read',
    `local f = io.open("a.txt", "w") print(f:write("one\\n", 2, " 0x10 rest\\n"), f:close(), io.type(f), tostring(f), pcall(f.read, f))
    f = io.open("a.txt", "ab") f:write("last") f:close()
    f = io.open("a.txt") print(f:read("*l", "*n", "*n", 2)) print(f:read("*a")) print(f:read("*a"), f:read(0), f:read(), f:write("x"))`,
    'true\ttrue\tclosed file\tfile (closed)\tfalse\tattempt to use a closed file\none\t2\t16\t r\nest\nlast\n\tnil\tnil\tnil\tBad file descriptor\t9',
  ],
  [
    'seek moves reads and writes',
    'local f = io.open("b.txt", "w+") f:write("abcdef") f:seek("set", 2) f:write("X") print(f:seek(), f:seek("end"), f:seek("set"), f:read("*a"), f:seek("cur", -99))',
    '3\t6\t0\tabXdef\tnil\tInvalid argument\t22',
  ],
  [
    'lines, and the default files',
    'io.output("c.txt") io.write("a\\r\\n\\nb") io.close() io.output(io.stdout) for line in io.lines("c.txt") do io.write(#line, " ") end io.input("c.txt") print(io.read(1))',
    '2 0 1 a',
  ],
  [
    'a missing file gives nil and the reason',
    'print(io.open("absent")) print(loadfile("absent")) print(os.remove("absent")) print(pcall(dofile, "absent"))',
    'nil\tabsent: No such file or directory\t2\nnil\tcannot open absent: No such file or directory\nnil\tabsent: No such file or directory\t2\nfalse\tcannot open absent: No such file or directory',
  ],
  [
    'rename, dofile and remove',
    'local f = io.open("d.lua", "w") f:write("return 1, 2") f:close() print(os.rename("d.lua", "e.lua"), (io.open("d.lua")), dofile("e.lua")) print(os.remove("e.lua"), (io.open("e.lua")))',
    'true\tnil\t1\t2\ntrue\tnil',
  ],
  [
    'dates format as C does',
    'print(os.date("!%Y-%m-%d %H:%M:%S|%c|%x|%I %p|%j %U %W %V %G|%A %B|%%", 1704067205), os.date("!*t", 86400 * 59).month)',
    '2024-01-01 00:00:05|Mon Jan  1 00:00:05 2024|01/01/24|12 AM|001 00 01 01 2024|Monday January|%\t3',
  ],
  [
    'os.time and os.date undo each other, and fields may overflow',
    'local t = os.date("*t", 1720000000) print(os.time(t), os.date("%F %H", os.time({ year = 2024, month = 14, day = 0 })), pcall(os.time, { year = 2024 }))',
    "1720000000\t2025-01-31 12\tfalse\tfield 'day' missing in date table",
  ],
])('%s', (_, source, expected) => {
  expect(createLua().run(source)).toBe(expected);
});

test("the clocks are the host's", () => {
  expect(createLua().run('print(os.time(), os.clock(), os.date("!%Y"))')).toBe('1700000000\t1.25\t2023');
});

test('writes reach the host at a flush, and those to a forgotten file soon after', async () => {
  const { run, files } = createLua();
  run('f = io.open("存档", "wb") f:write("\\0\\255") f:flush() f:write("more")');
  expect(files.get('存档')).toBe('\0\xff');
  await Promise.resolve();
  expect(files.get('存档')).toBe('\0\xffmore');
});

test("a host's refusal is the reason that open or close gives", () => {
  const write = (path, bytes) => {
    if (path === 'res/a' || bytes.length > 0) throw new Error('no room');
  };
  const { run } = createLua({}, { write, append: write });
  expect(run('print(io.open("res/a", "w"))')).toBe('nil\tres/a: no room\t5');
  expect(run('local f = io.open("b", "w") f:write("x") print(f:close())')).toBe('nil\tno room\t5');
});

test('renaming a file to another spelling of its path keeps it', () => {
  const { run, files } = createLua({ save: 'gold' });
  run('os.rename("save", "./save")');
  expect(files.get('save')).toBe('gold');
});

test('os.exit saves open files, tells the host and goes no further', () => {
  const { run, files, output } = createLua();
  expect(() => run('io.open("log", "w"):write("bye") io.stderr:write("e") os.exit(3) print("after")')).toThrow(
    'os.exit(3)',
  );
  expect([files.get('log'), output]).toEqual(['bye', { exit: 3, stdout: '', stderr: 'e' }]);
});

test('require searches package.path, and says where it looked', () => {
  const { run } = createLua({ 'lib/ui/shop.lua': 'return ...', 'lib/bad.lua': 'x =' });
  expect(run('package.path = "lib/?.lua;?.lua" print(require("ui.shop"))')).toBe('ui.shop');
  expect(run('print(select(2, pcall(require, "a.b")))')).toBe(
    "module 'a.b' not found:\n\tno field package.preload['a.b']\n\tno file 'lib/a/b.lua'\n\tno file 'a/b.lua'",
  );
  expect(() => run('require("bad")')).toThrow("error loading module 'bad' from file 'lib/bad.lua':\n\tlib/bad.lua:1:");
});
