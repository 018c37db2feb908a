import { expect, test } from 'vitest';
import { NativesFile } from '../../../cli/port/natives-file.ts';

test.each(['\n', '\r\n', '\r'])(
  'a ported stand-in goes, unless its line holds more, with lines that end in %j',
  (end) => {
    const kept = [
      'local standIn = require("moonstage.stand_in")',
      'standIn.func("shared") mine = tostring(1)',
      'standIn.func("long", tostring(1)',
      ')',
    ];
    const text = [...kept, '-- Used at src/a.lua:1', 'standIn.func("plain")', ''].join(end);
    const written = new NativesFile(Buffer.from(text), () => false).with([], ['shared', 'long', 'plain']);
    expect(Buffer.from(written).toString()).toBe(kept.join(end) + end);
  },
);
