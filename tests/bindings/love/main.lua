-- Runs the Lua file that is named after the game, with the remaining arguments.

-- An error ends the process instead of waiting in a window that nobody sees.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.run()
  assert(love.filesystem.load(arg[2]))(unpack(arg, 3))
  return function() return 0 end
end
