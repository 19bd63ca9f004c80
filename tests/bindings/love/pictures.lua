-- Draws each effect that is named at 0.4 s, as `sillage render` is asked to, into FOLDER/INDEX.png.
local sillage = require("sillage")

local folder = ...
sillage.setPixelsPerUnit(32)
local canvas = love.graphics.newCanvas(640, 416)
for index, name in ipairs({ select(2, ...) }) do
  local system = sillage.newSystem(name)
  system:seek(0.4)
  canvas:renderTo(function()
    love.graphics.clear(0x40 / 255, 0x50 / 255, 0x60 / 255)
    system:draw(320, 208)
  end)
  local file = assert(io.open(("%s/%d.png"):format(folder, index), "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
end
