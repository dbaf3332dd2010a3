# Each *_test.c is one program. Every other .c file in support/ is linked into all of them.
hawser_module(hawser_test_support support PkgConfig::CHECK hawser_courses hawser_protocol)
target_compile_definitions(hawser_test_support PUBLIC
  HAWSER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HAWSER_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# hawser_tests(FOLDER [LIBRARY...])
function(hawser_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  if(NOT HAWSER_VIEW)
    list(FILTER sources EXCLUDE REGEX "/(window|journey)_test\\.c$")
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
hawser_tests(shared/courses)
hawser_tests(protocol hawser_protocol)
hawser_tests(shared/store hawser_store)
hawser_tests(library hawser_library)
hawser_tests(e2e)
target_link_libraries(e2e_records_test PRIVATE hawser_store hawser_net)
add_subdirectory(determinism)
add_subdirectory(bench)

if(HAWSER_VIEW)
  hawser_tests(client/view hawser_view)
  add_dependencies(client_view_app_test hawser-server)

  hawser_module(hawser_test_window window hawser_test_support hawser_view)
  target_link_libraries(e2e_window_test PRIVATE hawser_test_window)
  add_dependencies(e2e_window_test hawser hawser-server)

  # The game with a virtual gamepad. It stands beside hawser-server, where the game looks for that.
  add_executable(hawser-with-pad ${PROJECT_SOURCE_DIR}/client/view/main.c e2e/virtual_pad.c)
  target_link_libraries(hawser-with-pad PRIVATE hawser_view)
  get_target_property(programs hawser-server RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(hawser-with-pad PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${programs})
  target_link_libraries(e2e_journey_test PRIVATE hawser_test_window)
  add_dependencies(e2e_journey_test hawser-with-pad hawser-server hawser-cli)
endif()

# The real server and clients over real ENet, with its sockets and clock replaced.
hawser_module(hawser_test_world virtual hawser_test_support hawser_hosting hawser_net)
hawser_tests(netcode hawser_test_world)
