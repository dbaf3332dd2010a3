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

add_executable(determinism main.c bare_error.c
  ${root}/shared/base/memory.c ${root}/shared/files/geometry_builder.c
  ${root}/shared/files/layout_builder.c
  ${root}/shared/pilot/autopilot.c ${root}/shared/pilot/shaper.c
  ../support/masher.c ../support/playroom.c ../support/sketch.c ../support/yard.c)
target_link_libraries(determinism PRIVATE hawser_sim m)
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME determinism COMMAND determinism)
