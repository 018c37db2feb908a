#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { describeError } from '../host/lua/reporter.ts';
import { addAtlasCommand } from './atlas/command.ts';
import { addBuildCommand } from './build/command.ts';
import { addCheckCommand } from './check/command.ts';
import { addDebugCommand } from './debug/command.ts';
import { addDevCommand } from './dev/command.ts';
import { addDialogCommand } from './dialog/command.ts';
import { addGatewayCommand } from './gateway/command.ts';
import { addLuaCommand } from './lua/command.ts';
import { addNewCommand } from './new/command.ts';
import { addPortCommand } from './port/command.ts';
import { addPreviewCommand } from './preview/command.ts';
import { addReleaseCommands } from './release/command.ts';
import { addRunCommand } from './run/command.ts';
import { addServeCommands } from './serve/command.ts';
import { addTestCommand } from './test/command.ts';
import { addTypesCommand } from './types/command.ts';

const FAILURE = 1;
const WRONG_USAGE = 2;

const program = new Command('moonstage')
  .description("A 2D game engine that hosts Lua, with Cocos2d-x's Lua API")
  .version(version)
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();

// Each imports the engine, or whatever else is slow to load, only when it runs.
addNewCommand(program);
addTypesCommand(program);
addDevCommand(program);
addRunCommand(program);
addCheckCommand(program);
addPortCommand(program);
addLuaCommand(program);
addTestCommand(program);
addDebugCommand(program);
addBuildCommand(program);
addPreviewCommand(program);
addReleaseCommands(program);
addAtlasCommand(program);
addDialogCommand(program);
addGatewayCommand(program);
addServeCommands(program);

// It is not an error when a reader such as `head` closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    console.error(`moonstage: ${describeError(error)}`);
    process.exitCode = FAILURE;
  }
}
