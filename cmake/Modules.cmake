# The part of server/ that needs no ENet, libuv, SQLite or microhttpd, so that a browser can run it.
set(SERVER_CORE records/*.c room/*.c bots/*.c replication/*.c clients/*.c admin/*.c monitor/status.c
    server.c settings.c tick_timer.c)

# hawser_module(TARGET FOLDER [LIBRARY...]): every .c file under FOLDER, as one library. It leaves
# out main.c, and the web/ folders, which are the browser's.
function(hawser_module target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
       ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "(^|/)(main\\.c$|web/)")
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# hawser_embed(TARGET SYMBOL FILE...): compiles the files into TARGET as `const Embedded SYMBOL[]`
# (shared/base/embedded.h).
function(hawser_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  string(JOIN "|" files ${ARGN})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${output} -DFILES=${files} -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
