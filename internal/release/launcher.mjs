#!/usr/bin/env node
// Runs the program from the package for this platform, with the same arguments, streams and exit code.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  process.stderr.write(`tooldef: ${message}\n`);
  process.exit(2);
}

/** @returns {string} the path of the program */
function findProgram() {
  const platformPackage = `tooldef-${process.platform}-${process.arch}`;
  const name = process.platform === "win32" ? "tooldef.exe" : "tooldef";
  try {
    return createRequire(import.meta.url).resolve(`${platformPackage}/${name}`);
  } catch {
    fail(
      `the package ${platformPackage} is missing. Build the packages for this platform too, ` +
        "keep the .tgz files in one folder, and install again without --omit=optional.",
    );
  }
}

const program = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
program.on("error", (error) => fail(error.message));
program.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));

// An editor or a CI runner signals only the process that it started.
process.on("SIGINT", () => program.kill("SIGINT"));
process.on("SIGTERM", () => program.kill("SIGTERM"));
