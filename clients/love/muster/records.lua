-- Copies the library's structs into Lua tables, so that no game holds a pointer that will expire.

local folder = (...):gsub("records$", "")
local bit = require("bit")
local ffi = require("ffi")
local enums = require(folder .. "enums")
require(folder .. "native")

-- Each of these sets into[key] from the struct.

local function number(into, key, struct)
    into[key] = tonumber(struct[key])
end

local function text(into, key, struct)
    into[key] = ffi.string(struct[key])
end

local function boolean(into, key, struct)
    into[key] = struct[key] ~= 0
end

local function unless_negative(into, key, struct)
    into[key] = struct[key] >= 0 and struct[key] or nil
end

local function team(into, key, struct)
    into[key] = struct[key] ~= enums.Limits.no_team and struct[key] or nil
end

local function named(enum)
    return function(into, key, struct)
        into[key] = enum[struct[key]] or struct[key]
    end
end

local function flag(enum)
    return function(into, key, struct)
        into[key] = bit.band(struct.flags, enum[key]) ~= 0
    end
end

local function list(count_field, per_item, convert)
    return function(into, key, struct)
        local items, count = into[key] or {}, struct[count_field] * per_item
        for i = 1, math.max(count, #items) do
            local item = i <= count and struct[key][i - 1] or nil
            items[i] = item and convert and convert(item) or item
        end
        into[key] = items
    end
end

local function data(into, key, struct)
    into[key] = ffi.string(struct[key], struct.data_size)
end

local function queued_order(order)
    local kind = enums.OrderKind[order.kind] or order.kind
    return { kind = kind, target = order.target, x = order.x, y = order.y }
end

-- A struct for the library to fill, and a way to copy it. `fields` maps each copier to its keys.
local function record(name, fields)
    local struct = ffi.new(name, { size = ffi.sizeof(name) })
    local copiers = {}
    for copier, keys in pairs(fields) do
        for key in keys:gmatch("%S+") do
            copiers[key] = copier
        end
    end
    local function copy(into)
        into = into or {}
        for key, copier in pairs(copiers) do
            copier(into, key, struct)
        end
        return into
    end
    return { struct = struct, copy = copy }
end

return {
    status = record("MusterStatus", {
        [named(enums.State)] = "state",
        [text] = "reason_name reason_text",
        [number] = "bytes_sent bytes_received round_trip_ms delay_ms",
    }),
    match = record("MusterMatch", {
        [flag(enums.MatchFlags)] = "fog debug loaded",
        [named(enums.Phase)] = "phase",
        [named(enums.Role)] = "role",
        [team] = "team",
        [text] = "name ending description",
        [number] = [[shown_tick tick tick_rate seat width height team_count type_count route_count
            player_count players_needed wave wave_count time_limit definitions map_revision winners
            result_tick]],
    }),
    team = record("MusterTeam", {
        [text] = "name",
        [number] = "seats friends",
        [unless_negative] = "gold lives",
        [boolean] = "defeated",
        [list("build_count", 1)] = "builds",
    }),
    type = record("MusterType", {
        [flag(enums.TypeFlags)] = "steered armed",
        [text] = "name user",
        [number] = "hp radius speed sight range splash cost footprint train_time state_count",
        [unless_negative] = "refund",
        [list("train_count", 1)] = "trains",
    }),
    route = record("MusterRoute", {
        [text] = "name",
        [boolean] = "is_lane",
        [list("point_count", 2)] = "points",
    }),
    player = record("MusterPlayer", {
        [text] = "name",
        [number] = "team seat",
        [boolean] = "connected ready",
    }),
    site = record("MusterSite", {
        [number] = "x y side",
        [named(enums.Refusal)] = "refusal",
    }),
    training = record("MusterTraining", {
        [list("count", 1)] = "queue",
        [number] = "started rally_x rally_y",
        [boolean] = "has_rally",
    }),
    event = record("MusterEvent", {
        [named(enums.EventKind)] = "kind",
        [number] = "tick unit other amount seat",
        [team] = "team",
        [unless_negative] = "x y",
        [data] = "data",
    }),
    inspection = record("MusterInspection", {
        [text] = "name state transition",
        [number] = "unit tick target since sight lose_sight range reach leash post_x post_y",
        [list("order_count", 1, queued_order)] = "orders",
        [list("route_count", 2)] = "route",
    }),
    replay = record("MusterReplay", {
        [flag(enums.ReplayFlags)] = "paused at_end cut",
        [number] = "first_tick last_tick tick speed",
    }),
}
