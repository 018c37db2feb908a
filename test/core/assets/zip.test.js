import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { unzip } from '../../../core/assets/zip.ts';

const LIMIT = 2 ** 20;
const TEXT = 'moon '.repeat(20);
const fromBase64 = (text) => Buffer.from(text, 'base64');

/** Each holds TEXT as res/地图.txt. Info-ZIP 3.0 wrote the first three, with no flag for UTF-8. */
const ZIPS = {
  'a folder': fromBase64(
    'UEsDBAoAAAAAAFKZnV0AAAAAAAAAAAAAAAAEAAAAcmVzL1BLAwQUAAAACABSmZ1dUADvCQoAAABkAAAADgAAAHJlcy/lnLDlm74udHh0y83Pz1PIpS0BAFBLAQIeAwoAAAAAAFKZnV0AAAAAAAAAAAAAAAAEAAAAAAAAAAAAEADtQQAAAAByZXMvUEsBAh4DFAAAAAgAUpmdXVAA7wkKAAAAZAAAAA4AAAAAAAAAAQAAAKSBIgAAAHJlcy/lnLDlm74udHh0UEsFBgAAAAACAAIAbgAAAFgAAAAAAA==',
  ),
  Zip64: fromBase64(
    'UEsDBC0AAAAIAFKZnV1QAO8J//////////8OABQAcmVzL+WcsOWbvi50eHQBABAAZAAAAAAAAAAKAAAAAAAAAMvNz89TyKUtAQBQSwECHgMtAAAACABSmZ1dUADvCQoAAAD/////DgAMAAAAAAABAAAApIEAAAAAcmVzL+WcsOWbvi50eHQBAAgAZAAAAAAAAABQSwYGLAAAAAAAAAAeAy0AAAAAAAAAAAABAAAAAAAAAAEAAAAAAAAASAAAAAAAAABKAAAAAAAAAFBLBgcAAAAAkgAAAAAAAAABAAAAUEsFBgAAAAABAAEASAAAAP////8AAA==',
  ),
  'sizes that follow the data': fromBase64(
    'UEsDBBQACAAIAFKZnV0AAAAAAAAAAGQAAAAOAAAAcmVzL+WcsOWbvi50eHTLzc/PU8ilLQEAUEsHCFAA7wkKAAAAZAAAAFBLAQIeAxQACAAIAFKZnV1QAO8JCgAAAGQAAAAOAAAAAAAAAAEAAACkgQAAAAByZXMv5Zyw5Zu+LnR4dFBLBQYAAAAAAQABADwAAABGAAAAAAA=',
  ),
  'a GBK name, a Unicode path field and a comment': fromBase64(
    'UEsDBBQAAAAAAAAAIQBQAO8JZAAAAGQAAAAMABcAcmVzL7XYzbwudHh0dXATAAFTs/EPcmVzL+WcsOWbvi50eHRtb29uIG1vb24gbW9vbiBtb29uIG1vb24gbW9vbiBtb29uIG1vb24gbW9vbiBtb29uIG1vb24gbW9vbiBtb29uIG1vb24gbW9vbiBtb29uIG1vb24gbW9vbiBtb29uIG1vb24gUEsBAhQDFAAAAAAAAAAhAFAA7wlkAAAAZAAAAAwAFwAAAAAAAAAAAIABAAAAAHJlcy+12M28LnR4dHVwEwABU7PxD3Jlcy/lnLDlm74udHh0UEsFBgAAAAABAAEAUQAAAKUAAAAPAG1hZGUgb24gV2luZG93cw==',
  ),
  'the flag for UTF-8': zipSync({ 'res/地图.txt': Buffer.from(TEXT) }),
};
const ENCRYPTED = fromBase64(
  'UEsDBAoACQAAAFKZnV1QAO8JcAAAAGQAAAAOAAAAcmVzL+WcsOWbvi50eHTbjxb6EKPpVe3ZUWoH03NHm9HUZFK93Jnp2CKOVRngOYnZeNJ1VzV2Ay7JES61GhodtyboMErurGKB2ipCloC7GdxMIuPwrHCWF2nMelKv31ey+EWWgDRiywPQaKfpCto6aMKrw8bZqeRXtvxw1zxOUEsHCFAA7wlwAAAAZAAAAFBLAQIeAwoACQAAAFKZnV1QAO8JcAAAAGQAAAAOAAAAAAAAAAAAAACkgQAAAAByZXMv5Zyw5Zu+LnR4dFBLBQYAAAAAAQABADwAAACsAAAAAAA=',
);
const BZIP2 = fromBase64(
  'UEsDBC4AAAAMAFKZnV1QAO8JLgAAAGQAAAAOAAAAcmVzL+WcsOWbvi50eHRCWmg2MUFZJlNZB5kSjAAAE5EAQAAAA6AAMM00ClBpMJwnE8XckU4UJAHmRKMAUEsBAh4DLgAAAAwAUpmdXVAA7wkuAAAAZAAAAA4AAAAAAAAAAAAAAKSBAAAAAHJlcy/lnLDlm74udHh0UEsFBgAAAAABAAEAPAAAAFoAAAAAAA==',
);

const read = (bytes) => unzip(bytes, LIMIT).map(({ name, content }) => [name, Buffer.from(content).toString()]);

test.each(Object.keys(ZIPS))('a zip with %s gives its files by their names', (name) => {
  expect(read(ZIPS[name])).toEqual([['res/地图.txt', TEXT]]);
});

test.each([
  [ENCRYPTED, '"res/地图.txt": it is encrypted'],
  [BZIP2, '"res/地图.txt": it is packed by method 12; use deflate'],
  [ZIPS.Zip64.subarray(0, -5), 'it is not a zip, or it is truncated'],
  [zipSync({ big: new Uint8Array(LIMIT + 1) }), 'it unpacks to over 1 MiB'],
])('bad zip %# is refused with its cause', (bytes, cause) => {
  expect(() => read(bytes)).toThrow(cause);
});

test('a wrong byte anywhere never gives wrong content', () => {
  const damage = fc.tuple(fc.constantFrom(...Object.values(ZIPS)), fc.nat(), fc.integer({ min: 1, max: 255 }));
  fc.assert(
    fc.property(damage, ([bytes, at, bits]) => {
      const copy = Buffer.from(bytes);
      copy[at % copy.length] ^= bits;
      try {
        return read(copy).every(([name, text]) => text === TEXT || (text === '' && name.length <= 4));
      } catch (error) {
        return /^(it |")/.test(error.message);
      }
    }),
    { seed: 6, numRuns: 1000 },
  );
});
