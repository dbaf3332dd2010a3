hawser_module(hawser_server . hawser_enet hawser_bot hawser_store_sqlite PkgConfig::MICROHTTPD)
target_include_directories(hawser_server SYSTEM PUBLIC ${UTHASH_INCLUDE_DIR})
add_executable(hawser-server main.c)
target_link_libraries(hawser-server PRIVATE hawser_server)
