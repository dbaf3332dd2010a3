# Each *_test.c is one program. Every other .c file in support/ is linked into all of them.
hawser_module(hawser_test_support support PkgConfig::CHECK hawser_courses)
target_compile_definitions(hawser_test_support PUBLIC
  HAWSER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HAWSER_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# hawser_tests(FOLDER [LIBRARY...])
function(hawser_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  if(NOT HAWSER_VIEW)
    list(FILTER sources EXCLUDE REGEX "/window_test\\.c$")
  endif()
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(MAKE_C_IDENTIFIER ${folder}_${name} target)
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE hawser_test_support ${ARGN})
    add_test(NAME ${target} COMMAND ${target})
  endforeach()
endfunction()

hawser_tests(shared/base)
hawser_tests(shared/sim)
hawser_tests(shared/pilot)
hawser_tests(shared/files)
hawser_tests(protocol hawser_protocol)
hawser_tests(e2e)
add_subdirectory(determinism)
add_subdirectory(bench)

if(HAWSER_VIEW)
  hawser_tests(client/view hawser_view)
  target_link_libraries(e2e_window_test PRIVATE hawser_view)
  add_dependencies(e2e_window_test hawser hawser-server)
endif()

# The real server and clients over real ENet, with its sockets and clock replaced.
hawser_module(hawser_test_world virtual hawser_test_support hawser_hosting hawser_net)
hawser_tests(netcode hawser_test_world)
