-- A Muster client for LÖVE, or any LuaJIT, over libmuster. Fields are named as in muster.h.
-- Teams, types and other definitions keep the server's numbers, so their tables start at 0.

local folder = (...):gsub("%.init$", "") .. "."
local bit = require("bit")
local ffi = require("ffi")
local C = require(folder .. "native")
local enums = require(folder .. "enums")
local records = require(folder .. "records")

local UNIT_SIZE = ffi.sizeof("MusterUnit")

local unit_methods = {}
for name, mask in pairs(require(folder .. "generated").enums.UnitFlags) do
    unit_methods["is_" .. name] = function(unit)
        return bit.band(unit.flags, mask) ~= 0
    end
end
ffi.metatype("MusterUnit", { __index = unit_methods })

local function number_of(enum, value, what)
    local number = type(value) == "string" and enum[value] or value
    if type(number) ~= "number" then
        error(("unknown %s %q"):format(what, tostring(value)), 0)
    end
    return number
end

local Client = {}
Client.__index = Client

local function handle(client)
    return client._handle or error("the client is closed", 3)
end

local function read_rows(client, rows, first, count, read, record)
    for index = 0, count - 1 do
        read(client._handle, index, record.struct)
        rows[first + index] = record.copy(rows[first + index])
        rows[first + index].index = index
    end
    for index = first + count, #rows do
        rows[index] = nil
    end
    return rows
end

local function read_definitions(client, match)
    client.vars = read_rows(client, {}, 0, match.var_count, C.muster_var, records.var)
    client.effects = read_rows(client, {}, 0, match.effect_count, C.muster_effect, records.effect)
    client.abilities =
        read_rows(client, {}, 0, match.ability_count, C.muster_ability, records.ability)
    client._ability_numbers = {}
    for index, ability in pairs(client.abilities) do
        client._ability_numbers[ability.name] = index
    end
    client.types = read_rows(client, {}, 0, match.type_count, C.muster_type, records.type)
    client.routes = read_rows(client, {}, 0, match.route_count, C.muster_route, records.route)
    client._type_numbers = {}
    for index, unit_type in pairs(client.types) do
        client._type_numbers[unit_type.name] = index
        unit_type.states = {}
        for state = 0, unit_type.state_count - 1 do
            unit_type.states[state] = ffi.string(C.muster_state_name(client._handle, index, state))
        end
    end
end

local function refresh(client)
    client._unit_count = nil
    C.muster_status(client._handle, records.status.struct)
    client.status = records.status.copy(client.status)
    if C.muster_match(client._handle, records.match.struct) == 0 then
        return
    end
    local definitions = client.match and client.match.definitions
    local match = records.match.copy(client.match)
    client.match = match
    if match.definitions ~= definitions then
        read_definitions(client, match)
    end
    read_rows(client, client.teams, 0, match.team_count, C.muster_team, records.team)
    read_rows(client, client.players, 1, match.player_count, C.muster_player, records.player)
end

local function new_client(pointer)
    assert(pointer ~= nil, "out of memory")
    local client = setmetatable({
        teams = {}, types = {}, routes = {}, players = {}, vars = {}, effects = {}, abilities = {},
        _handle = ffi.gc(pointer, C.muster_close),
        _type_numbers = {},
        _ability_numbers = {},
        _unit_arrays = {},
        _unit_capacity = 0,
    }, Client)
    refresh(client)
    return client
end

-- Call it every frame. It brings status, match, teams, types, routes and players up to date.
-- With the option `raw`, true means that a newer tick is waiting.
function Client:update(now)
    local more = C.muster_update(handle(self), now or C.muster_now())
    refresh(self)
    return more ~= 0
end

-- Sleeps until something arrives, for programs that have no frames.
function Client:wait(seconds)
    C.muster_wait(handle(self), math.max(0, seconds * 1000))
end

-- Gives up the seat.
function Client:close()
    if self._handle then
        C.muster_close(ffi.gc(self._handle, nil))
        self._handle = nil
    end
end

function Client:set_ready(ready)
    C.muster_set_ready(handle(self), ready and 1 or 0)
end

function Client:set_view(x, y, width, height)
    C.muster_set_view(handle(self), x or 0, y or 0, width or 0, height or 0)
end

-- Units

-- An array that starts at 0, and its length. The next update reuses it: keep ids, not units.
function Client:unit_array()
    local pointer = handle(self)
    self._unit_count = self._unit_count
        or C.muster_units(pointer, self._units, self._unit_capacity, UNIT_SIZE)
    if self._unit_count > self._unit_capacity then
        self._unit_capacity = 2 * self._unit_count
        self._units = ffi.new("MusterUnit[?]", self._unit_capacity)
        -- A unit that a game has kept points into an outgrown array, so those stay alive.
        table.insert(self._unit_arrays, self._units)
        C.muster_units(pointer, self._units, self._unit_capacity, UNIT_SIZE)
    end
    return self._units, self._unit_count
end

local function next_unit(client, index)
    if index < (client._unit_count or 0) then
        return index + 1, client._units[index]
    end
end

-- for _, unit in client:units() do ... end
function Client:units()
    self:unit_array()
    return next_unit, self, 0
end

-- A copy that may be kept, or nil.
function Client:unit(id)
    local unit = ffi.new("MusterUnit")
    return C.muster_unit(handle(self), id, unit, UNIT_SIZE) ~= 0 and unit or nil
end

-- A spectator's team is nil, which has no friends.
function Client:is_friend(team, other)
    return team ~= nil and bit.band(self.teams[team].friends, bit.lshift(1, other)) ~= 0
end

function Client:training(id)
    local found = C.muster_training(handle(self), id, records.training.struct) ~= 0
    return found and records.training.copy() or nil
end

local function next_event(client)
    if C.muster_next_event(handle(client), records.event.struct) ~= 0 then
        local event = records.event.copy()
        if event.kind == "refused" then
            event.tag, event.refusal = event.other, enums.Refusal[event.amount] or event.amount
        end
        return event
    end
end

-- for event in client:events() do ... end
function Client:events()
    return next_event, self
end

-- Vars, statuses and abilities

local function by_name(values, definitions)
    local named = {}
    for _, item in ipairs(values) do
        named[definitions[item.index] and definitions[item.index].name or item.index] = item.amount
    end
    return named
end

local function copy_details(client)
    local details = records.details.copy()
    details.vars = by_name(details.vars, client.vars)
    details.effects = by_name(details.effects, client.effects)
    details.cooldowns = by_name(details.cooldowns, client.abilities)
    for _, key in ipairs({ "loads", "yields", "supplies" }) do
        details[key] = by_name(details[key], client.vars)
    end
    return details
end

-- A unit's `vars`, `effects` (its statuses' stacks) and `cooldowns`, each by name. Or nil.
function Client:details(id)
    local found = C.muster_details(handle(self), id, records.details.struct) ~= 0
    return found and copy_details(self) or nil
end

-- The same for the match, a team and a seat: by default, this client's.
function Client:team_details(team, seat)
    local own = not team and self.match or {}
    local found = C.muster_team_details(handle(self), team or own.team or enums.Limits.no_team,
        seat or own.seat or 0, records.details.struct) ~= 0
    return found and copy_details(self) or nil
end

function Client:can_cast(id, ability)
    local number = number_of(self._ability_numbers, ability, "ability")
    return C.muster_can_cast(handle(self), id, number) ~= 0
end

function Client:can_afford(unit_type)
    local number = number_of(self._type_numbers, unit_type, "unit type")
    return C.muster_can_afford(handle(self), number) ~= 0
end

-- What a type `yields`, `gathers`, `provides` and `uses`, by var; the rest is MusterEconomy's.
function Client:economy(unit_type)
    local number = number_of(self._type_numbers, unit_type, "unit type")
    if C.muster_economy(handle(self), number, records.economy.struct) == 0 then
        return nil
    end
    local economy = records.economy.copy()
    for _, key in ipairs({ "yields", "gathers", "provides", "uses" }) do
        economy[key] = by_name(economy[key], self.vars)
    end
    return economy
end

-- The `refusal` and `index` of what keeps this player from building or training a type. Or nil.
function Client:lack(unit_type)
    local number = number_of(self._type_numbers, unit_type, "unit type")
    local lacks = C.muster_lack(handle(self), number, records.lack.struct) ~= 0
    return lacks and records.lack.copy() or nil
end

-- "gather" or "repair" if a worker has work at a unit, or else at a point; otherwise "move".
function Client:work_order(worker, target, x, y)
    return enums.OrderKind[C.muster_work_order(handle(self), worker, target or 0, x or 0, y or 0)]
end

-- The map

local function byte_at(client, bytes, x, y)
    local match = client.match
    if bytes and match and x >= 0 and y >= 0 and x < match.width and y < match.height then
        return bytes[math.floor(y) * match.width + math.floor(x)]
    end
end

-- Width times height bytes from 0, valid until the next update. Nil if there are none.
function Client:cells()
    local cells = C.muster_cells(handle(self))
    return cells ~= nil and cells or nil
end

function Client:fog()
    local fog = C.muster_fog(handle(self))
    return fog ~= nil and fog or nil
end

-- The kind of cell at a point, and an obstacle's name. Beyond the map it is "void".
function Client:cell_at(x, y)
    local cell = byte_at(self, self:cells(), x, y) or enums.CellKind.void
    local kind = enums.CellKind[bit.band(cell, 7)] or bit.band(cell, 7)
    if kind == "obstacle" then
        return kind, ffi.string(C.muster_obstacle_name(self._handle, bit.rshift(cell, 3)))
    end
    return kind
end

-- The name of the terrain at a point, which is "floor" where there is no other.
function Client:terrain_at(x, y)
    local terrain = C.muster_terrain(handle(self))
    local number = terrain ~= nil and byte_at(self, terrain, x, y) or 0
    return ffi.string(C.muster_terrain_name(self._handle, number))
end

-- The class that a type `moves` by.
function Client:move_class(index)
    local found = C.muster_move_class(handle(self), index, records.moveclass.struct) ~= 0
    return found and records.moveclass.copy() or nil
end

-- The enemy buildings under fog, as they were last seen.
function Client:remembered()
    local buildings = {}
    while C.muster_remembered(handle(self), #buildings, records.remembered.struct) ~= 0 do
        buildings[#buildings + 1] = records.remembered.copy()
    end
    return buildings
end

function Client:fog_at(x, y)
    local fog = self:fog()
    return fog and enums.Fog[byte_at(self, fog, x, y) or enums.Fog.unexplored] or "in_sight"
end

-- Whether it could be built there, and the site, whose `refusal` says why not.
function Client:can_build(unit_type, x, y)
    local number = number_of(self._type_numbers, unit_type, "unit type")
    local can = C.muster_can_build(handle(self), number, x, y, records.site.struct) ~= 0
    return can, records.site.copy()
end

-- Orders

local function tag_or_nil(tag)
    return tag ~= 0 and tag or nil
end

-- The fields are MusterOrder's. `units` is a list of ids, and `kind`, `type`, `stance` and
-- `ability` may be names.
-- Returns a tag, which a "refused" event will carry, or nil if it was not sent.
function Client:order(fields)
    local order = ffi.new("MusterOrder", { size = ffi.sizeof("MusterOrder") })
    local ids = fields.units or {}
    local units = ffi.new("uint32_t[?]", #ids)
    for i, id in ipairs(ids) do
        units[i - 1] = id
    end
    order.kind = number_of(enums.OrderKind, fields.kind, "order")
    for key, value in pairs(fields) do
        if key == "type" then
            order.type = number_of(self._type_numbers, value, "unit type")
        elseif key == "ability" then
            order.index = number_of(self._ability_numbers, value, "ability")
        elseif key == "stance" then
            order.value = number_of(enums.Stance, value, "stance")
        elseif key ~= "kind" and key ~= "units" then
            order[key] = value -- the FFI raises an error for a key that is misspelt
        end
    end
    -- The struct's pointers do not keep the array or the strings from being collected.
    self._sending = { units, fields }
    order.units, order.unit_count = units, #ids
    return tag_or_nil(C.muster_order(handle(self), order))
end

-- Holds a hero's direction and attack button until the next call.
function Client:steer(id, x, y, attack)
    C.muster_steer(handle(self), id, x, y, attack and 1 or 0)
end

-- A player's goes to the directors. A director's goes to a seat, a team or everyone.
function Client:send(topic, data, team, seat)
    data = data or ""
    return tag_or_nil(
        C.muster_send(handle(self), team or enums.Limits.no_team, seat or 0, topic, data, #data))
end

-- A match inside this game, at the address "local:NAME"

-- `is_paused`, `speed` and `warnings`. Nil for a client that is online or closed.
function Client:local_match()
    local found = C.muster_local(handle(self), records["local"].struct) ~= 0
    return found and records["local"].copy() or nil
end

function Client:pause_match(paused)
    C.muster_local_pause(handle(self), paused and 1 or 0)
end

function Client:set_match_speed(speed)
    C.muster_local_set_speed(handle(self), speed)
end

-- Pauses, and runs so many ticks at once. False if the client is closed.
function Client:step_match(ticks)
    assert((ticks or 1) >= 0, "cannot step back")
    local is_open = C.muster_local_step(handle(self), ticks or 1) ~= 0
    refresh(self)
    return is_open
end

-- The bytes of a save file, or nil.
function Client:save_match()
    local saved = C.muster_local_save(handle(self), records.save.struct) ~= 0
    return saved and records.save.copy().data or nil
end

-- Inspecting and replays

function Client:inspect(id)
    C.muster_inspect(handle(self), id or 0)
end

function Client:inspection()
    local found = C.muster_inspection(handle(self), records.inspection.struct) ~= 0
    return found and records.inspection.copy() or nil
end

function Client:replay()
    local found = C.muster_replay(handle(self), records.replay.struct) ~= 0
    return found and records.replay.copy() or nil
end

function Client:pause_replay(paused)
    C.muster_replay_pause(handle(self), paused and 1 or 0)
end

function Client:set_replay_speed(speed)
    C.muster_replay_set_speed(handle(self), speed)
end

function Client:seek_replay(tick)
    C.muster_replay_seek(handle(self), tick)
end

local muster = { version = ffi.string(C.muster_version()), enums = enums }

-- The options are MusterOptions', with each flag as a boolean. A failure shows in `status`.
-- For a "local:" address, `files` may hold the content of the scenario and its files, by name.
function muster.connect(fields)
    fields = fields or {}
    local options = ffi.new("MusterOptions", { size = ffi.sizeof("MusterOptions") })
    for key, value in pairs(fields) do
        if enums.OptionFlags[key] then
            options.flags = bit.bor(options.flags, value and enums.OptionFlags[key] or 0)
        elseif key ~= "files" then
            options[key] = key == "role" and number_of(enums.Role, value, "role") or value
        end
    end
    local client = new_client(C.muster_connect(options))
    for name, content in pairs(fields.files or {}) do
        C.muster_local_add_file(client._handle, name, content, #content)
    end
    return client
end
-- Compiled code may let go of `fields`, and so of the strings, before the library has copied them.
jit.off(muster.connect)

function muster.open_replay(path)
    assert(path, "a replay needs a path")
    return new_client(C.muster_replay_open(path))
end

return muster
