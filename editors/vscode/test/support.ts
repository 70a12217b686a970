import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { setTimeout } from "node:timers/promises";

export const patience = 120_000;

export function env(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set: run "bash .ci/run editors"`);
}

export function inWorkspace(name: string): string {
  return path.resolve(env("WORKSPACE"), name);
}

export function read(name: string): string {
  return readFileSync(inWorkspace(name), "utf8");
}

export function write(name: string, content: string, mode = 0o644): void {
  mkdirSync(path.dirname(inWorkspace(name)), { recursive: true });
  writeFileSync(inWorkspace(name), content, { mode });
}

export function removeToolFiles(): void {
  for (const name of ["tooldef.json", "deep", ...["emoji", "save", "twice", "weather"].map((n) => `${n}.tools.json`)]) {
    rmSync(inWorkspace(name), { recursive: true });
  }
}

export async function step(name: string, body: () => Promise<void>): Promise<void> {
  await body();
  console.log(`ok ${name}`);
}

/** Repeats an attempt until it stops throwing. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(200);
    }
  }
}
