function love.conf(settings)
    settings.window.title = "Muster"
    settings.window.width, settings.window.height = 1100, 700
    settings.window.resizable = true
    settings.modules.audio = false
end
