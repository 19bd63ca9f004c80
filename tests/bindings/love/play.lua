-- Plays a game's main file for SECONDS, with a click every half second, and prints its bright pixels.
local main, seconds = ...
love.math.setRandomSeed(1)
assert(love.filesystem.load(main))()
if love.load then love.load() end
for tick = 0, 60 * seconds do
  local pointer = love.mousepressed or love.mousemoved
  if tick % 30 == 0 then pointer(400 + 200 * math.sin(tick), 300) end
  love.update(1 / 60)
end
local canvas = love.graphics.newCanvas()
canvas:renderTo(love.draw)
local bright = 0
canvas:newImageData():mapPixel(function(_, y, r, g, b, a)
  if y > 100 and r > 0.8 and g > 0.3 then bright = bright + 1 end
  return r, g, b, a
end)
print(bright)
