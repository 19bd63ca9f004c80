foreach(name collide contract events forces game history refusal scene targets)
  sillage_add_test(${name})
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  find_package(Threads REQUIRED)
  sillage_add_test(stack LIBRARIES Threads::Threads)
  target_compile_definitions(test_world_stack PRIVATE _POSIX_C_SOURCE=200809L)
endif()
