local is_sample = arg[#arg] == "sample"

function love.conf(settings)
    settings.window.width, settings.window.height = 400, 180
    for _, module in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
        settings.modules[module] = false
    end
    settings.modules.window, settings.modules.graphics = is_sample, is_sample
end

-- LÖVE's own handler shows the error in a window, and exits with 0.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end
