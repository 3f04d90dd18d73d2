/** The admin port's routes, as docs/hosting.md gives them. */

export interface Client {
  id: number;
  name: string;
  role: string;
  team: string;
  address: string;
  connected: boolean;
  round_trip_ms: number;
}

export interface Match {
  name: string;
  scenario: string;
  state: string;
  standing: boolean;
  age: number;
  tick: number;
  units: number;
  seats: number;
  seats_taken: number;
  spectators: number;
  clients?: Client[];
}

export type Metrics = Partial<Record<string, number>>;

const PATIENCE_MS = 10_000; // for a look; loading and saving take what they take

/** The token is wrong, or the server has none. */
export class Unauthorized extends Error {}

export class Api {
  constructor(private readonly token: string) {}

  private async ask<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(`v1/matches${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.token}` },
      body: body && JSON.stringify(body),
      signal: method === "GET" ? AbortSignal.timeout(PATIENCE_MS) : null,
    });
    const answer = (await response.json()) as Answer & { error?: string };
    if (response.status === 401) throw new Unauthorized("That is not the admin token.");
    if (!response.ok) throw new (response.status === 403 ? Unauthorized : Error)(answer.error);
    return answer;
  }

  private about<Answer>(method: string, match: string, action = "", body?: object) {
    return this.ask<Answer>(method, `/${encodeURIComponent(match)}${action}`, body);
  }

  list = () => this.ask<{ matches: Match[] }>("GET", "");
  create = (request: object) => this.ask<{ name: string }>("POST", "", request);
  show = (match: string) => this.about<Match>("GET", match);
  save = (match: string) => this.about<{ file: string }>("POST", match, "/save");
  kick = (match: string, id: number) => this.about("POST", match, "/kick", { id });
  end = (match: string) => this.about("DELETE", match);

  /** Those without labels. */
  async metrics(): Promise<Metrics> {
    const response = await fetch("metrics", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const samples = (await response.text()).matchAll(/^(?:muster_)?(\w+) (\S+)$/gm);
    return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
  }
}
