-- Finds and loads the library.

local ffi = require("ffi")
local folder = (...):gsub("native$", "")
local functions = require(folder .. "generated").functions

local FILE = ({ Windows = "muster.dll", OSX = "libmuster.0.dylib" })[ffi.os] or "libmuster.so.0"
local ADVICE = "Copy the whole folder muster from the muster-love.zip that `./dev kits` builds, "
    .. "or set MUSTER_LIBRARY to the path of " .. FILE .. "."

-- The system cannot load a library from inside a .love file, so it is copied to the save folder.
-- Its name follows its content, because a running game may have an older one open.
local function unpacked(packed)
    local bytes = love.filesystem.read(packed)
    local name = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. FILE
    if love.filesystem.read(name) ~= bytes then
        assert(love.filesystem.write(name, bytes))
    end
    return love.filesystem.getSaveDirectory() .. "/" .. name
end

local function is_file(path)
    local file = io.open(path, "rb")
    return file and file:close()
end

local function library_path()
    local chosen = os.getenv("MUSTER_LIBRARY")
    if chosen and chosen ~= "" then
        return chosen
    end
    local here = debug.getinfo(1, "S").source:match("^@(.-)native%.lua$") or ""
    local files = love and love.filesystem
    if files and files.getInfo(here .. FILE) then
        local path = files.getRealDirectory(here .. FILE) .. "/" .. here .. FILE
        return is_file(path) and path or unpacked(here .. FILE)
    end
    local folders = files and { files.getSource() .. "/", files.getSourceBaseDirectory() .. "/" }
    for _, place in ipairs(folders or { here }) do
        if is_file(place .. FILE) then
            return place .. FILE
        end
    end
    return FILE
end

local path = library_path()
local loaded, library = pcall(ffi.load, path)
if not loaded then
    error(("Cannot load Muster's library: %s\n%s"):format(library, ADVICE), 0)
end
for _, name in ipairs(functions) do
    if not pcall(function() return library[name] end) then
        error(("%s does not match this kit: it has no %s.\n%s"):format(path, name, ADVICE), 0)
    end
end
return library
