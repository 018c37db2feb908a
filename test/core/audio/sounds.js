/** A 440 Hz tone at half of full scale, as a mono 16-bit WAV. */
export function wav(seconds, rate = 8000) {
  const samples = Math.round(seconds * rate);
  const bytes = Buffer.alloc(44 + 2 * samples);
  bytes.write('RIFF....WAVEfmt ');
  bytes.writeUInt32LE(bytes.length - 8, 4);
  [16, 0x10001, rate, 2 * rate, 0x100002].forEach((field, i) => bytes.writeUInt32LE(field, 16 + 4 * i));
  bytes.write('data', 36);
  bytes.writeUInt32LE(2 * samples, 40);
  for (let i = 0; i < samples; i++) bytes.writeInt16LE(16384 * Math.sin((2 * Math.PI * 440 * i) / rate), 44 + 2 * i);
  return new Uint8Array(bytes);
}

/** Silent MPEG-1 layer 3 frames at 48 kHz and 64 kbit/s, each of 0.024 seconds. */
export function mp3(frames) {
  const bytes = new Uint8Array(192 * frames);
  for (let frame = 0; frame < frames; frame++) bytes.set([0xff, 0xfb, 0x54, 0xc0], 192 * frame);
  return bytes;
}
