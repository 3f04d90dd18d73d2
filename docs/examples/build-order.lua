-- A build order for red in the skirmish demo: archers and soldiers from two barracks, then attacks.
-- docs/lua.md has the command that runs it.

local TEAM, HOME, ENEMY_HOME, GATHERING_PLACE = "red", {112, 51}, {16, 51}, {104, 40}
local ATTACK_SIZE = 12
local LUMBERJACKS_IN_TEN = 3

-- Each entry says how many to have. The first that is short is next, so losses are replaced.
local ORDER = {
  {"peasant", 8}, {"farm", 1}, {"peasant", 11}, {"barracks", 1}, {"peasant", 14}, {"farm", 2},
  {"soldier", 2}, {"peasant", 17}, {"barracks", 2}, {"farm", 3}, {"archer", 4}, {"farm", 4},
  {"soldier", 6}, {"archer", 8}, {"farm", 6}, {"soldier", 14}, {"archer", 16},
}
local TRAINED_AT = {peasant = "hall", soldier = "barracks", archer = "barracks"}

state.hired = 0

local function own(type)
  return muster.find{team = TEAM, type = type}
end

-- With those that are being trained. A site counts as its building already.
local function count(type)
  local total = #own(type)
  for _, id in ipairs(TRAINED_AT[type] and own(TRAINED_AT[type]) or {}) do
    for _, queued in ipairs(muster.unit(id).training) do
      if queued == type then total = total + 1 end
    end
  end
  return total
end

-- The first place that passes the test, on wider and wider rings round the hall.
local function near_home(test)
  for radius = 7, 18, 2 do
    for degrees = 0, 340, 20 do
      local angle = math.rad(degrees)
      local at = {HOME[1] + radius * math.cos(angle), HOME[2] + radius * math.sin(angle)}
      if test(at) then return at end
    end
  end
end

local function build(type)
  -- Where a hall would fit, something smaller leaves room to walk round it.
  local at = near_home(function(at)
    return muster.cell(at) == "floor" and muster.fits("hall", at) and muster.fits(type, at)
  end)
  for _, id in ipairs(at and own("peasant") or {}) do
    if muster.unit(id).order == "gather" then
      return muster.build{type = type, units = id, at = at}
    end
  end
end

local function follow_order()
  for _, entry in ipairs(ORDER) do
    local type, wanted = entry[1], entry[2]
    if count(type) < wanted then
      if muster.lacks(type, TEAM) then return end
      if not TRAINED_AT[type] then return build(type) end
      return muster.train{units = own(TRAINED_AT[type]), type = type}
    end
  end
end

local function employ(peasant)
  state.hired = state.hired + 1
  local tree = near_home(function(at) return select(2, muster.cell(at)) == "tree" end)
  if tree and state.hired * LUMBERJACKS_IN_TEN % 10 < LUMBERJACKS_IN_TEN then
    muster.gather{units = peasant, cell = tree}
  else
    muster.gather{units = peasant, target = {type = "mine", around = HOME}}
  end
end

local function without_orders(units)
  local idle = {}
  for _, id in ipairs(units) do
    if not muster.unit(id).order then idle[#idle + 1] = id end
  end
  return idle
end

function play()
  muster.after(1, "play")
  follow_order()
  for _, id in ipairs(without_orders(own("peasant"))) do employ(id) end
  muster.rally{units = own("barracks"), to = GATHERING_PLACE}

  local army = without_orders(own{"soldier", "archer"})
  if #army >= ATTACK_SIZE then
    print(("%d attack at %d s"):format(#army, muster.time() // 1))
    muster.attack_move{units = army, to = ENEMY_HOME}
  end
end
