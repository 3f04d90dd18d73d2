if love.graphics then
    require("sample")
    return
end

function love.load(arguments)
    require("scenes")[arguments[1]](unpack(arguments, 2))
    love.event.quit()
end
