file(GLOB core_sources CONFIGURE_DEPENDS ${SERVER_CORE})
add_library(hawser_server_core STATIC ${core_sources})
target_link_libraries(hawser_server_core PUBLIC hawser_protocol hawser_bot hawser_store)

file(GLOB_RECURSE native_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM native_sources ${core_sources} ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(hawser_server STATIC ${native_sources})
target_link_libraries(hawser_server PUBLIC hawser_server_core hawser_enet hawser_store_native
                      PkgConfig::UV PkgConfig::MICROHTTPD)

file(GLOB site_files CONFIGURE_DEPENDS http/static/*)
hawser_embed(hawser_server embedded_site_files ${site_files}
             ${PROJECT_SOURCE_DIR}/packaging/hawser.svg)

add_executable(hawser-server main.c)
target_link_libraries(hawser-server PRIVATE hawser_server)
