-- Every result goes into `state` with all its bits, so any difference changes the hash.
state.hurt, state.results, state.holes, state.words = {}, {}, {1, 2, 3, 4, 5, 6, 7, 8}, ""

local function arguments(name)
  local unit = math.random() * 2 - 1
  if name == "asin" or name == "acos" then return unit end
  if name == "log" then return math.abs(unit) * 1e3, math.random(2) == 1 and 1.5 or nil end
  if name == "sqrt" then return math.abs(unit) end
  if name == "random" or name == "ult" then return math.random(100), math.random(100, 1000) end
  return unit * 10 ^ math.random(-3, name == "exp" and 2 or 6), math.random() + 0.1
end

function calculate()
  local results = state.results
  for name, value in pairs(math) do
    results[name] = type(value) == "function" and {value(arguments(name))} or value
  end
  local x, y = math.random() * 50, math.random() * 8 - 4
  results.operators = {x ^ y, 1.1 ^ 0.3, x % y, x // y, x / y, (-2) ^ math.random(9)}
  results.text = ("%.17g %e %5.2f %x %s"):format(x, y, x * y, math.random(1 << 40), 0 / 0) .. x
  results.read = tonumber(("%.20f"):format(y))

  state.holes[math.random(12)] = math.random(2) == 1 or nil
end

function command()
  local units = {}
  for id, damage in pairs(state.hurt) do
    units[#units + 1] = {id = id, rank = damage // 25}
  end
  table.sort(units, function(a, b) return a.rank > b.rank end)
  for place = 1, math.min(#units, 3) do
    local angle = place + muster.time()
    muster.attack_move{
      units = units[place].id, to = {24 + 9 * math.cos(angle), 16 + 9 * math.sin(angle)},
    }
  end
  muster.apply{status = "slow", units = muster.find{order = "random", most = 2}}

  local words, names = {}, {}
  for _ = 1, 8 do words[string.char(math.random(65, 122), math.random(65, 122))] = true end
  for word in pairs(words) do names[#names + 1] = word:reverse() end
  state.words = table.concat(names)
  table.sort(names)
  state.first = names[1]
end

function on_hit(event)
  state.hurt[event.self] = (state.hurt[event.self] or 0) + event.amount
  if muster.random() < 0.3 then muster.damage{amount = 30 * math.exp(-muster.random())} end
end

function on_death(event)
  state.hurt[event.self] = nil
  muster.add{var = "score", amount = 1}
  muster.spawn{type = muster.unit(event.self).type, radius = 3, delay = 1 + muster.random()}
end

-- How many lines it prints shows where the budget ends.
function overrun()
  state.words = nil
  for count = 1, math.huge do
    local text = ("x"):rep(count % 90) .. count
    if count % 100 == 0 then print(#text) end
  end
end
