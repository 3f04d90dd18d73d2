/** Something wrong in a scenario's files. */
export interface Problem {
  severity: "error" | "warning";
  /** As it was given, or "" if that is not known. */
  file: string;
  /** From 1, or 0 if that is not known. */
  line: number;
  message: string;
}

/**
 * The loader says "file:line: cause", or "file: cause". A running match says "name: at tick N: cause",
 * and a script's cause begins with its file and line.
 */
export function parseProblem(severity: Problem["severity"], text: string): Problem {
  const running = /^.*?: (at tick \d+: )(?:([^:]+\.lua):(\d+): )?(.*)$/s.exec(text);
  if (running) {
    const [, when, file = "", line = "0", cause] = running;
    return { severity, file, line: Number(line), message: `${when}${cause}` };
  }
  const [, file = "", line = "0", message = text] = /^(.+?)(?::(\d+))?: (.*)$/s.exec(text) ?? [];
  return { severity, file, line: Number(line), message };
}
