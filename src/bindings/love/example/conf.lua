function love.conf(t)
  t.identity, t.window.title = "sillage-meteor-night", "Meteor Night"
  t.window.width, t.window.height, t.window.resizable = 1280, 720, true
  t.modules.audio, t.modules.sound, t.modules.joystick, t.modules.physics = false, false, false, false
end
