# Needs nothing but libc. It is also a project of its own, which .ci/determinism cross-compiles.
cmake_minimum_required(VERSION 3.21)
get_filename_component(root ../.. ABSOLUTE)

if(NOT TARGET hawser_sim)
  project(HawserDeterminism LANGUAGES C)
  include(${root}/cmake/Flags.cmake)
  include_directories(${root})
  file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS ${root}/shared/sim/*.c)
  add_library(hawser_sim STATIC ${sim_sources})
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(bare_sources base/error.c base/memory.c base/plain_text.c base/text.c base/warnings.c
  course/course.c course/device_builder.c course/geometry_builder.c
  course/layout_builder.c course/moving_builder.c course/state_size.c
  course/level_writer.c course/level_reader.c replay/replay.c
  replay/replay_file.c replay/replay_inputs.c course/tick_cost.c
  course/task_validation.c course/task_settings.c
  replay/input_track.c)
list(TRANSFORM bare_sources PREPEND ${root}/shared/)
add_library(hawser_bare STATIC bare/libraries.c ${bare_sources})
target_include_directories(hawser_bare PRIVATE bare)
target_link_libraries(hawser_bare PUBLIC hawser_sim m)

add_executable(determinism main.c
  ../support/masher.c ../support/playroom.c ../support/sketch.c ../support/wharf.c
  ../support/yard.c)
target_compile_definitions(determinism PRIVATE FIXTURES="${root}/tests/fixtures")
target_link_libraries(determinism PRIVATE hawser_bare)
add_test(NAME determinism COMMAND determinism)

add_executable(determinism_fixtures fixtures.c)
target_compile_definitions(determinism_fixtures PRIVATE FIXTURES="${root}/tests/fixtures")
target_link_libraries(determinism_fixtures PRIVATE hawser_bare)
add_test(NAME determinism_fixtures COMMAND determinism_fixtures)
