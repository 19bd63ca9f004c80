add_executable(test_api_program drawing.c field.c files.c main.c particles.c pins.c)
target_sources(test_api_program PRIVATE errors.c)
target_sources(test_api_program PRIVATE world.c)
sillage_configure(test_api_program)
target_link_libraries(test_api_program PRIVATE sillage::io sillage::sdl)
add_test(NAME api/program COMMAND test_api_program)
sillage_add_program_test(complete)

# What was added after the first release has programs of its own, so that the first stays as it is.
function(add_api_program name)
  add_executable(test_api_${name} ${name}.c)
  sillage_configure(test_api_${name})
  target_link_libraries(test_api_${name} PRIVATE sillage::io sillage::sdl)
  add_test(NAME api/${name} COMMAND test_api_${name})
endfunction()

add_api_program(style)
add_api_program(sprites)
add_api_program(pool)
