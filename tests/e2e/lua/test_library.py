"""A script's libraries give what those of the real Lua 5.4 do."""
import subprocess
import unittest

from harness import ScriptTest

INDEXES = ["math.mininteger", "-7", "-6", "-2", "-1", "0", "1", "2", "6", "7", "8",
           "math.maxinteger"]
NUMBERS = ["0", "-0.0", "3", "-3", "2.5", "-2.5", "1e100", "math.huge", "math.mininteger"]
SPECIAL = ["0.0", "-0.0", "1", "-1", "2", "-2", "-3", "0.5", "math.huge", "-math.huge"]
FORMATS = ["%d", "%5d|", "%-5d|", "%05d", "%+d", "% i", "%x", "%#X", "%o", "%.3d", "%c", "%e",
           "%10.2f", "%-8.0f|", "%g", "%#.3G", "%s", "%6s|", "%-6.1s|", "100%% %s"]
TEXTS = ["'10'", "' 0x1F '", "'1e2'", "'5.'", "''", "'1 2'", "'1\\0'", "'-z'", "'inf'", "'+11'"]

CASES = [
    *(f"('abcdef'):{name}({i}, {j})" for name in ("sub", "byte") for i in INDEXES for j in INDEXES),
    *(f"('abcabc'):{name}({i})" for name in ("sub", "byte") for i in INDEXES),
    *(f"('abcabc'):find('{part}', {i}, true)" for part in ("", "bc", "x") for i in INDEXES),
    *(f"('{form}'):format({n})" for form in FORMATS for n in ("65", "77.0")),
    *(f"math.{name}({n})" for name in ("abs", "ceil", "floor", "tointeger", "type", "deg", "rad")
      for n in NUMBERS),
    *(f"math.modf({n}) == {n} // 1, select(2, math.modf({n}))" for n in NUMBERS),
    *(f"math.{name}({a}, {b})" for name in ("fmod", "max", "min") for a in NUMBERS
      for b in ("-1", "2", "1.5")),
    *(f"({a}) ^ ({b})" for a in SPECIAL for b in SPECIAL),
    *(f"math.atan({a}, {b})" for a in SPECIAL for b in SPECIAL),
    *(f"math.{name}({n})" for n in SPECIAL
      for name in ("sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "sqrt")),
    *(f"10 ^ {n} == 1e{n}, math.log(1e{n}, 10) == {n}, 2 ^ {n * 40}" for n in range(-22, 23)),
    "math.log(8, 2) == 3, 3 ^ 30 == 205891132094649, 27 ^ (1 / 3), 2 ^ -1074, 2 ^ 1024",
    *(f"tonumber({text}{base})" for text in TEXTS for base in ("", ", 2", ", 36")),
    "tonumber(nil), tonumber({}), tonumber(5), tostring(1e15), tostring(nil), type(type)",
    "'10' + 1, 2 - '0x10', '3' * '1.5', '7' % 4, '2' ^ 3, '1' / 4, '7' // 2, -'2', _G.math.pi",
    "select('#'), select('#', nil, nil), select(-1, 1, 2), select(2, 1, 2, 3)", "select(9, 1)",
    "('aZ é'):upper(), ('aZ é'):lower(), ('abc'):reverse(), ('é'):len(), string.char(72, 105)",
    "('ab'):rep(3, '-'), ('ab'):rep(0), ('ab'):rep(-1), string.len(123), math.ult(1, -1)",
    "('%5s|%f|%s'):format(true, math.huge, 1.5), assert(1, 2)",
    "table.concat({1, 'b', 2.5}, ', '), table.concat({1, 2, 3}, '', 2, 3), table.concat{}",
    "table.pack(1, nil, 3).n, table.unpack({1, 2, 3}, 0, 4)",
    *(f"after(table.insert, {place}9)" for place in ("", "1, ", "3, ", "5, ")),
    *(f"after(table.remove{place})" for place in ("", ", 1", ", 4", ", 5")),
    *(f"after(table.move, {a}, {b}, {to})" for a, b, to in [(1, 3, 2), (2, 4, 1), (3, 2, 1)]),
    "after(table.sort)", "after(table.sort, function(a, b) return a > b end)",
    "table.remove({}), table.remove({}, 0), #table.move({1, 2}, 1, 2, 1, {})",
]

PRELUDE = """
local function show(...)
  local parts = {}
  for i = 1, select('#', ...) do
    local value = select(i, ...)
    parts[i] = value ~= value and 'nan' or tostring(value)
  end
  return table.concat(parts, ' ')
end
local function after(change, ...)
  local list = {3, 1, 4, 2}
  local result = change(list, ...)
  return type(result) ~= 'table' and result, table.concat(list, ',')
end
"""
CASES_A_CALL = 50


class Library(ScriptTest):
    def test_each_case_is_the_same_in_both(self):
        lua = PRELUDE + "local cases = {\n"
        lua += "".join(f"function() return {case} end,\n" for case in CASES) + "}\n"
        lua += f"""function f()
          state.done = state.done or 0
          for i = state.done + 1, math.min(state.done + {CASES_A_CALL}, #cases) do
            print(show(cases[i]()))
          end
          state.done = state.done + {CASES_A_CALL}
        end"""
        calls = len(CASES) // CASES_A_CALL + 1
        game = self.game(lua, script=[
            {"time": second, "do": "call", "function": "f"} for second in range(calls)])
        ours = [event["text"] for event in self.events(game, "--seconds", calls)]
        real = subprocess.run(["lua5.4", "-"], encoding="utf-8", capture_output=True, check=True,
                              input=f"state = {{}} {lua} for _ = 1, {calls} do f() end")
        theirs = real.stdout.splitlines()
        self.assertEqual([(case, a, b) for case, a, b in zip(CASES, ours, theirs) if a != b], [])
        self.assertEqual((len(ours), len(theirs)), (len(CASES), len(CASES)))


if __name__ == "__main__":
    unittest.main()
