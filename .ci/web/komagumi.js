import { execFileSync } from "node:child_process";

/** Runs the program that `KOMAGUMI` names, and returns its output. @param {string[]} args @param {string} input */
export function komagumi(args, input) {
  return execFileSync(process.env.KOMAGUMI ?? "komagumi", args, { input, encoding: "utf8", stdio: "pipe" });
}
