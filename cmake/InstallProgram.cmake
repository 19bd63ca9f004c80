# Installs the program with its third-party notices, desktop entry, icon and man page.

install(TARGETS sillage)
install(FILES "${packaging}/sillage.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs/examples" DESTINATION "${CMAKE_INSTALL_DOCDIR}"
  PATTERN "build*" EXCLUDE)

set(notices "")
foreach(font IN ITEMS "${SILLAGE_FONT_REGULAR}" "${SILLAGE_FONT_BOLD}")
  if(font MATCHES "(^|/)(Inter|DejaVu)[^/]*$")
    list(APPEND notices "${packaging}/fonts/${CMAKE_MATCH_2}-license.txt")
  else()
    message(STATUS "No licence notice is known for ${font}: ship its own with the program")
  endif()
endforeach()
if(SILLAGE_HAS_STUDIO)
  list(APPEND notices "${packaging}/imgui-license.txt")
endif()
list(REMOVE_DUPLICATES notices)
install(FILES ${notices} DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(CMAKE_CROSSCOMPILING)
  message(STATUS "The icon and the man page come from running the program, so they are left out")
  return()
endif()

# Both are made while installing, which costs an ordinary build nothing.
install(CODE "
  include([[${packaging}/Generate.cmake]])
  sillage_write_icon([[$<TARGET_FILE:sillage>]] [[${staging}/sillage.png]])
  sillage_write_man_page([[$<TARGET_FILE:sillage>]] [[${PROJECT_DESCRIPTION}]]
    [[${staging}/sillage.1]])")
install(FILES "${staging}/sillage.png"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps")
install(FILES "${staging}/sillage.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
