sillage_add_test(files SOURCES $<TARGET_OBJECTS:sillage_platform>)
sillage_add_test(windows_paths SOURCES "${PROJECT_SOURCE_DIR}/src/platform/paths.c")
target_compile_definitions(test_platform_windows_paths PRIVATE SIL_WINDOWS_PATHS)
