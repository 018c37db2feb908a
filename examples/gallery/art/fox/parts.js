/** The fox's images, drawn where they lie in the setup pose: it faces right, and stands on y = 0 with y up. */

export const COATS = {
  red: { fur: '#f08a3c', shade: '#c9662a', light: '#fff3e2', sock: '#4a2f33', scarf: '#3fb8a8' },
  snow: { fur: '#e9effa', shade: '#b4c0d9', light: '#ffffff', sock: '#7f8fb5', scarf: '#ef5f74' },
};

const path = (fill, d) => `<path fill="${fill}" d="${d}"/>`;
const leg = (fur, sock) =>
  path(fur, 'M-14 78C-14 96 14 96 14 78C13 58 7 50 6 22H-6C-7 50-13 58-14 78Z') +
  path(sock, 'M-6.3 28Q0 23 6.3 28L6 10C16 9 16 0 10 0H-3Q-7 0-6 8Z');

/** Each has its box as left, bottom, width and height, and its SVG for a coat. */
export const COATED = {
  body: [
    [-66, 52, 132, 62],
    ({ fur, light }) =>
      path(
        fur,
        'M-62 84C-62 112-24 106 0 105C22 104 30 112 50 110C68 100 66 58 36 56C10 54-6 64-26 61C-48 57-62 66-62 84Z',
      ) + path(light, 'M61 96C66 76 56 57 36 56C22 55 10 57-4 60C22 62 42 70 46 98Z'),
  ],
  tail: [
    [-162, 62, 114, 56],
    ({ fur, light }) =>
      path(fur, 'M-50 90C-64 100-84 116-112 114C-134 112-150 100-160 90C-146 76-130 65-108 65C-82 65-66 80-50 84Z') +
      path(light, 'M-126 111C-140 107-152 98-160 90C-150 80-140 72-127 68L-134 80L-122 86L-132 93L-121 100L-131 104Z'),
  ],
  'near-leg': [[-17, -2, 36, 96], ({ fur, sock }) => leg(fur, sock)],
  'far-leg': [[-17, -2, 36, 96], ({ shade, sock }) => leg(shade, sock)],
  head: [
    [36, 94, 84, 58],
    ({ fur, light }) =>
      path(fur, 'M40 116C40 140 54 150 70 149C86 148 92 134 98 128L113 121C112 108 90 98 68 97C54 97 46 104 40 116Z') +
      path(light, 'M38 114C56 122 70 112 84 117L112 119C108 106 88 97 68 96C52 96 46 104 38 114Z') +
      '<circle cx="113" cy="121" r="4.5" fill="#2b2030"/>',
  ],
  ear: [
    [44, 136, 32, 44],
    ({ fur, sock }) =>
      path(fur, 'M47 138C45 154 50 168 56 178C66 168 73 156 74 142Z') +
      path(sock, 'M53 147Q52 159 57 168Q65 158 67 148Z'),
  ],
  scarf: [
    [-16, 88, 88, 34],
    ({ scarf }) =>
      path(scarf, 'M32 114C22 118 4 120-14 118L-7 112L-13 104C6 108 20 108 32 106Z') +
      path(scarf, 'M30 108C28 118 38 120 42 116C48 106 58 101 68 101C72 96 68 90 62 90C48 90 34 98 30 108Z'),
  ],
};

export const PLAIN = {
  eye: [
    [74, 122, 14, 14],
    '<ellipse cx="81" cy="129" rx="3.6" ry="5" fill="#2b2030"/><circle cx="82" cy="131" r="1.4" fill="#fff"/>',
  ],
  blink: [
    [74, 122, 14, 14],
    '<path d="M76 129Q81 124 86 129" fill="none" stroke="#2b2030" stroke-width="2" stroke-linecap="round"/>',
  ],
  shadow: [[-90, -12, 180, 24], '<ellipse rx="88" ry="10" fill="#05060f"/>'],
  glow: [
    [-16, -16, 32, 32],
    '<radialGradient id="glow"><stop offset=".15" stop-color="#fffbd0"/><stop offset=".3" stop-color="#ffd75e" stop-opacity=".5"/>' +
      '<stop offset="1" stop-color="#ffb020" stop-opacity="0"/></radialGradient><circle r="15" fill="url(#glow)"/>',
  ],
};
