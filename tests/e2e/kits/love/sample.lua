-- Runs a game at 10 pixels a cell: waits to see the enemy, clicks beside it, and sees it go.

dofile(os.getenv("MUSTER_GAME"))

local draw, deadline, clicked = love.draw, love.timer.getTime() + 60, false

local function look(screen)
    local red, _, blue = screen:getPixel(365, 45)
    local enemy = red > 0.9 and blue < 0.4
    if enemy and not clicked then
        clicked = true
        love.mousepressed(345, 45)
    elseif clicked and not enemy then
        love.event.quit()
    end
end

function love.draw()
    assert(love.timer.getTime() < deadline, clicked and "the enemy lives" or "no enemy was drawn")
    draw()
    love.graphics.captureScreenshot(look)
    love.timer.sleep(0.03)
end
