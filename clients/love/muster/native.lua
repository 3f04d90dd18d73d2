-- The library itself.

local ffi = require("ffi")
require(((...):gsub("native$", "generated")))

local function load_library()
    local chosen = os.getenv("MUSTER_LIBRARY")
    if chosen and chosen ~= "" then
        return ffi.load(chosen)
    end
    local file = ({ Windows = "muster.dll", OSX = "libmuster.0.dylib" })[ffi.os] or "libmuster.so.0"
    local paths = { file }
    if love and love.filesystem then
        paths = {
            love.filesystem.getSource() .. "/" .. file,
            love.filesystem.getSourceBaseDirectory() .. "/" .. file,
            file,
        }
    end
    local failures = {}
    for _, path in ipairs(paths) do
        local loaded, result = pcall(ffi.load, path)
        if loaded then
            return result
        end
        failures[#failures + 1] = result
    end
    error("install " .. file .. ", put it beside the game, or set MUSTER_LIBRARY to its path:\n"
        .. table.concat(failures, "\n"), 0)
end

return load_library()
