foreach(name blending bounds clock deaths distribution ending life_cycle motion pool same_bits
        schedule seek snapshot spaces validation)
  sillage_add_test(${name})
endforeach()

foreach(name any_effect any_effect_deaths any_effect_extremes any_effect_snapshot children curves
        effect_pool effect_validation facing ground inherit last_frame push richness shapes steerable
        swirl timing variation handles swap image replay)
  sillage_add_test(${name})
endforeach()

sillage_add_test(gallery_bounds SOURCES "${PROJECT_SOURCE_DIR}/src/bench/coverage.c")

find_package(Threads REQUIRED)
sillage_add_test(threads LIBRARIES Threads::Threads)
sillage_add_test(push_cache LIBRARIES Threads::Threads)
