# The browser game: the same C, compiled by Emscripten. It takes the web/ folders in place of the
# native/, enet/, sqlite/ and postgres/ ones, and of the server only its core.
set(HAWSER_WEB_ROOT ${PROJECT_SOURCE_DIR}/build/web CACHE PATH "Where the game's files are put")
set(here ${CMAKE_CURRENT_LIST_DIR})
set(page ${PROJECT_SOURCE_DIR}/client/app/web)

include(${here}/Libraries.cmake)
include(cmake/Flags.cmake)
include(cmake/Modules.cmake)
include(cmake/Fonts.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     shared/*.c protocol/*.c client/app/*.c client/game/*.c client/net/*.c client/host/*.c)
list(FILTER sources EXCLUDE REGEX "/(native|enet|sqlite|postgres)/|/main\\.c$|/admin_client")
list(TRANSFORM SERVER_CORE PREPEND server/)
file(GLOB server_sources CONFIGURE_DEPENDS ${SERVER_CORE})
add_library(hawser_web STATIC ${sources} ${server_sources})
target_link_libraries(hawser_web PUBLIC PkgConfig::SDL PkgConfig::SODIUM PkgConfig::JANSSON
                      PkgConfig::UTF8PROC)
# The system's other headers are of no use here, so only these are taken from beside them.
file(COPY ${UTHASH_INCLUDE_DIR}/uthash.h ${UTHASH_INCLUDE_DIR}/utlist.h DESTINATION ${generated})
file(COPY ${STB_INCLUDE_DIR}/stb/stb_image.h DESTINATION ${generated}/stb)

file(GLOB maps CONFIGURE_DEPENDS shared/course/builtin/*.tmj)
hawser_embed(hawser_web embedded_maps ${maps})
file(GLOB routes CONFIGURE_DEPENDS shared/course/builtin/*.jsonl)
hawser_embed(hawser_web embedded_routes ${routes})

# Debian's own Python, which sees the package python3-fonttools.
find_program(HAWSER_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(subsets ${PROJECT_BINARY_DIR}/regular.ttf ${PROJECT_BINARY_DIR}/bold.ttf)
add_custom_command(
  OUTPUT ${subsets}
  COMMAND ${HAWSER_PYTHON} ${here}/subset_font.py ${HAWSER_FONT} regular.ttf ${PROJECT_SOURCE_DIR}
  COMMAND ${HAWSER_PYTHON} ${here}/subset_font.py ${HAWSER_FONT_BOLD} bold.ttf ${PROJECT_SOURCE_DIR}
  DEPENDS ${here}/subset_font.py
  VERBATIM)
hawser_embed(hawser_web embedded_fonts ${subsets})

add_executable(hawser ${page}/main.c)
target_link_libraries(hawser PRIVATE hawser_web websocket.js)
target_link_options(hawser PRIVATE
  -sENVIRONMENT=web -sMODULARIZE=1 -sEXPORT_NAME=createHawser -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH=1 -sINITIAL_MEMORY=48MB -sTOTAL_STACK=5MB -sFORCE_FILESYSTEM=1
  -sEXPORTED_RUNTIME_METHODS=ccall,FS
  -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${here}/sdl_functions.json)

set(assets ${page}/page.js ${page}/storage.js ${page}/shaper.js ${page}/composer.js
    ${page}/page.css ${PROJECT_SOURCE_DIR}/packaging/hawser.svg)
add_custom_command(
  OUTPUT ${HAWSER_WEB_ROOT}/play.html
  COMMAND ${HAWSER_PYTHON} ${here}/bundle.py ${HAWSER_WEB_ROOT} ${page}/play.html
          ${assets} bin/hawser.js bin/hawser.wasm
  DEPENDS hawser ${here}/bundle.py ${page}/play.html ${assets}
  VERBATIM)
add_custom_target(web_root ALL DEPENDS ${HAWSER_WEB_ROOT}/play.html)
