# Each *_test.c is one program. Every other .c file in support/ is linked into all of them.
hawser_module(hawser_test_support support PkgConfig::CHECK hawser_bot hawser_enet
              hawser_store_native)
target_compile_definitions(hawser_test_support PUBLIC
  HAWSER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HAWSER_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# stb_image_write, which makes the tests' JPEG, shifts bits out of a signed integer.
if(HAWSER_SANITIZE)
  set_source_files_properties(support/art_map.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
endif()

# Linking two hundred programs takes GNU's older linker a minute or more.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  find_program(GOLD ld.gold)
  if(GOLD)
    add_link_options(-fuse-ld=gold)
  endif()
endif()

# hawser_tests(FOLDER [LIBRARY...])
function(hawser_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  if(NOT HAWSER_VIEW)
    list(FILTER sources EXCLUDE REGEX "/(window|team_window|journey)_test\\.c$")
  endif()
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    string(REGEX REPLACE "\\.c$" "" name ${path})
    string(MAKE_C_IDENTIFIER ${name} target)
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE hawser_test_support ${ARGN})
    # A test's own code takes longer to optimise than to run.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1 -fno-lto>)
    add_test(NAME ${target} COMMAND ${target})
    # These wait for real time, so they go first and the others fill the gaps.
    if(folder STREQUAL e2e)
      set_tests_properties(${target} PROPERTIES COST 30)
    endif()
  endforeach()
endfunction()

# The real server and clients over real ENet, with its sockets and clock replaced.
hawser_module(hawser_test_world virtual hawser_test_support hawser_server hawser_net)

hawser_tests(shared hawser_store_native)
hawser_tests(protocol/broadcast)
hawser_tests(protocol/codec)
hawser_tests(protocol/crypto)
hawser_tests(protocol/transport hawser_test_world)
hawser_tests(server hawser_test_world)
hawser_tests(client/game hawser_game)
hawser_tests(client/net hawser_test_world)
hawser_tests(client/host hawser_host_core)
target_link_libraries(client_host_local_server_test PRIVATE hawser_host hawser_net)
add_dependencies(client_host_local_server_test hawser-cli)
hawser_tests(library hawser_library)
hawser_tests(fixtures hawser_server hawser_net)
hawser_tests(e2e)
target_link_libraries(e2e_server_list_test PRIVATE hawser_net)
target_link_libraries(e2e_race_test PRIVATE hawser_net)
target_link_libraries(e2e_tournament_test PRIVATE hawser_net)
target_link_libraries(e2e_websocket_test PRIVATE hawser_net hawser_server)
target_link_libraries(e2e_records_test PRIVATE hawser_store_sqlite hawser_net)
target_link_libraries(e2e_operations_test PRIVATE hawser_store_sqlite)

# These need a database, so postgres/postgres_test.py runs them.
add_executable(postgres_lost_commits postgres/lost_commits.c)
target_link_libraries(postgres_lost_commits PRIVATE hawser_test_support)
target_link_options(postgres_lost_commits PRIVATE LINKER:--wrap=PQsendQuery)
add_executable(postgres_show_board postgres/show_board.c)
target_link_libraries(postgres_show_board PRIVATE hawser_net)

# For fixtures/make.py, which looks for it beside the other programs.
get_target_property(programs hawser-server RUNTIME_OUTPUT_DIRECTORY)
add_executable(hawser-copier fixtures/copier.c)
target_link_libraries(hawser-copier PRIVATE hawser_net)
set_target_properties(hawser-copier PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${programs})

# soak/soak.py builds this without sanitizers. Here it is only compiled, so that it cannot rot.
add_library(soak_heap_meter OBJECT soak/heap_meter.c)

add_subdirectory(determinism)
add_subdirectory(bench)

if(HAWSER_VIEW)
  hawser_module(hawser_test_window window hawser_test_support hawser_app)
  hawser_tests(client/app hawser_test_window)
  add_dependencies(client_app_app_test hawser-server)
  add_dependencies(client_app_phone_test hawser-server)
  target_link_libraries(client_app_hud_room_menu_test PRIVATE hawser_test_world)
  target_link_libraries(client_app_hud_overlap_test PRIVATE hawser_test_world)
  target_link_options(client_app_hud_overlap_test PRIVATE
                      LINKER:--wrap=session_create,--wrap=chat_draw)

  target_link_libraries(e2e_window_test PRIVATE hawser_test_window)
  add_dependencies(e2e_window_test hawser hawser-server)
  target_link_libraries(e2e_team_window_test PRIVATE hawser_test_window)
  add_dependencies(e2e_team_window_test hawser hawser-server hawser-cli)

  # The game with a virtual gamepad. It stands beside the other programs, where tests look.
  add_executable(hawser-with-pad ${PROJECT_SOURCE_DIR}/client/app/main.c e2e/virtual_pad.c)
  target_link_libraries(hawser-with-pad PRIVATE hawser_app)
  target_link_options(hawser-with-pad PRIVATE LINKER:--wrap=session_create,--wrap=controls_take)
  set_target_properties(hawser-with-pad PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${programs})
  target_link_libraries(e2e_journey_test PRIVATE hawser_test_window)
  add_dependencies(e2e_journey_test hawser-with-pad hawser-cli)
endif()
