import { play } from './game.js';

const HELPERS = `function hex(s) return (s:gsub(".", function(c) return ("%02x"):format(c:byte()) end)) end
  function unhex(s) return (s:gsub("..", function(d) return string.char(tonumber(d, 16)) end)) end
  function failure(...) local ok, message = pcall(...) return not ok and message end `;

/** As `play`, with the globals `hex`, `unhex`, and `failure`, which gives the error of a call. */
export const playWithHex = (main, files) => play(HELPERS + main, files);
