// Follows docs/tutorial.md as a reader does, for its test and for its pictures. The package must have been built.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

const CLI = resolve('dist/node/cli.js');
const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
/** The checkout's own build stands in for the package that these install. */
const INSTALL = ['npm init -y', `npm install ../${name}/${name}-${version}.tgz`];

/** The text of each numbered section, from 1. */
export const STEPS = readFileSync('docs/tutorial.md', 'utf8')
  .replaceAll('\r\n', '\n')
  .split(/^## (?=\d+\. )/m);

const blocksOf = (text) =>
  [...text.matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(([, language, code]) => ({ language, code }));

export class TutorialReader {
  /** By command, the process and the address of each server that is running. */
  servers = {};
  #printed = '';

  /** @param folder An empty one. */
  constructor(folder) {
    this.folder = folder;
  }

  /** Writes a step's files and runs its commands. It throws if one fails, or prints what the page does not show. */
  async follow(step) {
    for (const { language, code } of blocksOf(STEPS[step])) {
      if (language === 'sh') for (const line of code.trim().split('\n')) await this.#run(line);
      else if (language === 'text') this.#expectOutput(code);
      else this.#write(language, code);
    }
  }

  async close() {
    await Promise.all(Object.keys(this.servers).map((command) => this.#stop(command)));
  }

  #write(language, code) {
    const header = /^ ?(?:--|\/\/) (\S+\.\w+)( \(append\))?\n/.exec(code);
    if (!header) throw new Error(`this block names no file:\n${code}`);
    const file = join(this.folder, header[1]);
    mkdirSync(dirname(file), { recursive: true });
    if (language !== 'diff') return (header[2] ? appendFileSync : writeFileSync)(file, code);
    const [before, after] = [/^-(.*\n)/gm, /^\+(.*\n)/gm].map((lines) =>
      [...code.matchAll(lines)].map(([, line]) => line).join(''),
    );
    const parts = readFileSync(file, 'utf8').split(before);
    if (parts.length !== 2) throw new Error(`${header[1]} does not have this exactly once:\n${before}`);
    writeFileSync(file, parts.join(after));
  }

  async #run(line) {
    const [program, target, ...args] = line.split(' ');
    if (program === 'mkdir') mkdirSync(join(this.folder, target));
    else if (program === 'cd') this.folder = join(this.folder, target);
    else if (/^npx moonstage (dev|preview) /.test(line)) await this.#serve(args);
    else if (line.startsWith('npx moonstage ')) {
      const { stdout, stderr } = await promisify(execFile)(process.execPath, [CLI, ...args], { cwd: this.folder });
      if (stderr) throw new Error(`${line} warns:\n${stderr}`);
      this.#printed = stdout;
    } else if (!INSTALL.includes(line)) throw new Error(`cannot run ${line}`);
  }

  #expectOutput(shown) {
    const withoutFigures = (text) => text.replace(/\([\d.]+ (s|bytes)\)/g, '');
    if (withoutFigures(this.#printed) !== withoutFigures(shown)) {
      throw new Error(`the page shows:\n${shown}\nbut the command printed:\n${this.#printed}`);
    }
  }

  /** A server that is started again keeps its port, and so its page keeps its saves. */
  async #serve(args) {
    const [command] = args;
    const port = this.servers[command] ? new URL(this.servers[command].url).port : '0';
    await this.#stop(command);
    const child = spawn(process.execPath, [CLI, ...args, '--port', port], { cwd: this.folder });
    const server = (this.servers[command] = { child, exited: once(child, 'close'), stderr: '' });
    child.stderr.on('data', (chunk) => (server.stderr += chunk));
    for await (const line of createInterface(child.stdout)) {
      server.url = /^Playing .* at (\S+)/.exec(line)?.[1];
      if (server.url) return void child.stdout.resume();
    }
    await server.exited;
    throw new Error(`${command} did not start:\n${server.stderr}`);
  }

  async #stop(command) {
    this.servers[command]?.child.kill();
    await this.servers[command]?.exited;
  }
}
