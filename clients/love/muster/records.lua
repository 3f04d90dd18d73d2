-- Copies the library's structs into Lua tables, so that no game holds a pointer that will expire.

local folder = (...):gsub("records$", "")
local bit = require("bit")
local ffi = require("ffi")
local enums = require(folder .. "enums")
local generated = require(folder .. "generated")

local copy

-- An item is a number, or a struct whose type prints as "ctype<const struct MusterName &>".
local function fill(items, pointer, count)
    items = items or {}
    for i = 1, math.max(count, #items) do
        local item = i <= count and pointer[i - 1] or nil
        local name = type(item) == "cdata" and tostring(ffi.typeof(item)):match("Muster(%w+)")
        items[i] = name and copy(name, item) or item
    end
    return items
end

-- For each meaning of a field, its value in Lua. `detail` names its enumeration or its length.
local converters = {
    number = function(value) return tonumber(value) end,
    boolean = function(value) return value ~= 0 end,
    optional = function(value) return value >= 0 and value or nil end,
    team = function(value) return value ~= enums.Limits.no_team and value or nil end,
    enum = function(value, detail) return enums[detail][value] or value end,
    text = function(value) return ffi.string(value) end,
    bytes = function(value, detail, struct) return ffi.string(value, struct[detail]) end,
    list = function(value, detail, struct, old) return fill(old, value, struct[detail]) end,
    points = function(value, detail, struct, old) return fill(old, value, 2 * struct[detail]) end,
}
local exceptions = {
    ["Match.team"] = "team", ["Event.team"] = "team", ["Event.x"] = "optional",
    ["Event.y"] = "optional",
}

local records, fields_of = {}, {}

-- Flags become a boolean each.
function copy(name, struct, into)
    into = into or {}
    for key, field in pairs(fields_of[name]) do
        if field.convert then
            into[key] = field.convert(struct[key], field.detail, struct, into[key])
        else
            for flag, mask in pairs(generated.enums[field.detail]) do
                into[flag] = bit.band(struct[key], mask) ~= 0
            end
        end
    end
    return into
end

-- Each record is a struct for the library to fill, and a way to copy it.
for name, meanings in pairs(generated.fields) do
    local fields, struct = {}, ffi.new("Muster" .. name)
    for key, text in pairs(meanings) do
        local meaning, detail = text:match("(%S+) ?(.*)")
        meaning = exceptions[name .. "." .. key] or meaning
        fields[key] = { convert = converters[meaning], detail = detail }
    end
    fields_of[name] = fields
    if ffi.offsetof(struct, "size") then
        struct.size = ffi.sizeof(struct)
    end
    records[name:lower()] = {
        struct = struct, copy = function(into) return copy(name, struct, into) end,
    }
end
return records
