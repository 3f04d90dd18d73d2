-- The pacing of the horde, and the draft of upgrades. The hooks in the scenario call these.

local GATES = {{2.5, 17}, {43.5, 17}, {23, 2.5}, {23, 31.5}}
local UPGRADES = {"might", "haste", "vigour", "reach", "stride"}
local CHOICES = 3
local XP_A_LEVEL = 6
local SHORTEST_REST = 4 -- seconds between waves; a wave's own `delay` is the longest
local CALM_BEFORE_AMBUSH = 12

state.rest, state.calm = 0, 0
state.seats = {}

-- The champions' mean share of their health, and how many they are.
local function party_health()
  local champions, sum = muster.find{type = "champion"}, 0
  for _, id in ipairs(champions) do
    local champion = muster.unit(id)
    sum = sum + champion.hp / champion.max_hp
  end
  return sum / math.max(#champions, 1), #champions
end

local function ambush(champions)
  muster.say{text = "An ambush!"}
  for _ = 1, champions do
    muster.spawn{type = "imp", team = "horde", count = 3, at = GATES[math.random(#GATES)]}
  end
end

-- Each second. A party that is hurt gets a longer rest, and one that is not gets more to fight.
function pace()
  local health, champions = party_health()
  local begun, waves, cleared = muster.waves()
  if cleared < begun then
    state.rest, state.calm = 0, health > 0.85 and state.calm + 1 or 0
    if state.calm == CALM_BEFORE_AMBUSH then
      state.calm = 0
      ambush(champions)
    end
  elseif begun < waves then
    state.rest = state.rest + 1
    if state.rest >= SHORTEST_REST and health > 0.7 then
      muster.say{text = "You are rested, so the next wave comes early."}
      muster.wave{}
    end
  end
end

function drop_loot()
  muster.spawn{type = "gem"}
  if math.random() < 0.35 - 0.3 * party_health() then
    muster.spawn{type = "potion", radius = 0.8}
  end
end

-- What a player has taken, and is being offered. It outlives the champion.
local function draft_of(seat)
  state.seats[seat] = state.seats[seat] or {taken = {}, offer = {}}
  return state.seats[seat]
end

-- The ability `take_might` costs the var `_might`, so only what is offered can be taken.
local function make_offer(draft)
  local deck = {table.unpack(UPGRADES)}
  for i = 1, CHOICES do
    draft.offer[i] = table.remove(deck, math.random(#deck))
    muster.set{var = "_" .. draft.offer[i], amount = 1}
  end
  muster.say{text = ("A new level: take %s, %s or %s."):format(table.unpack(draft.offer))}
end

function level_up(event)
  muster.add{var = "xp", amount = -XP_A_LEVEL}
  muster.add{var = "level", amount = 1}
  muster.add{var = "picks", amount = 1}
  local draft = draft_of(event.seat)
  if #draft.offer == 0 then make_offer(draft) end
  muster.cast{ability = "take_" .. draft.offer[1], ["if"] = {player = false}}
end

-- The one that was taken is the one that has just been paid for.
function take_upgrade(event)
  local draft = draft_of(event.seat)
  for _, upgrade in ipairs(draft.offer) do
    if muster.var("_" .. upgrade) == 0 then
      draft.taken[upgrade] = (draft.taken[upgrade] or 0) + 1
      muster.apply{status = upgrade}
    end
    muster.set{var = "_" .. upgrade, amount = 0}
  end
  draft.offer = {}
  if muster.var("picks") > 0 then make_offer(draft) end
end

function restore_upgrades(event)
  for upgrade, stacks in pairs(draft_of(event.seat).taken) do
    muster.apply{status = upgrade, stacks = stacks}
  end
end
