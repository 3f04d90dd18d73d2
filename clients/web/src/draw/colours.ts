/** Colours are 0xRRGGBB. */
export const [WHITE, BLACK, GOOD, BAD, GOLD, CALM, PURPLE] = [
  0xffffff, 0x0b0e13, 0x6fe08a, 0xff6b5e, 0xffd25e, 0x6cb8ff, 0xb77dff,
];

const TEAM_COLOURS = new Map([
  ["blue", 0x4da3ff],
  ["red", 0xff5747],
  ["yellow", 0xffdb4d],
  ["purple", 0xb77dff],
  ["orange", 0xff9a3d],
  ["cyan", 0x4fe3db],
  ["pink", 0xff8fcb],
  ["green", 0x8cf05a],
  ["white", 0xf0f0f0],
  ["black", 0x555b66],
]);

const NEUTRAL = 0x8d939c;
// The first var is gold.
const MARK_COLOURS = [0xffd25e, 0xa5f06a, 0x7fdcff, 0xff8fcb, 0xff9a3d, 0xc9a2ff, 0x4fe3db];

/** A team that is named after a colour has it, and the others share the rest. */
export function teamColours(teams: { name: string; isNeutral?: boolean }[]): number[] {
  const names = teams.map(({ name }) => name.toLowerCase());
  const spare = [...TEAM_COLOURS].filter(([name]) => !names.includes(name)).map(([, rgb]) => rgb);
  return names.map(
    (name, i) =>
      TEAM_COLOURS.get(name) ?? (teams[i].isNeutral ? NEUTRAL : spare.shift()) ?? markColour(i),
  );
}

/** For a status or a var, by its index. */
export const markColour = (index: number): number => MARK_COLOURS[index % MARK_COLOURS.length];

export const css = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

export const channels = (colour: number): number[] =>
  [16, 8, 0].map((shift) => ((colour >> shift) & 255) / 255);
