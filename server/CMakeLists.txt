hawser_module(hawser_hosting . hawser_protocol hawser_courses hawser_store PkgConfig::MICROHTTPD)
target_include_directories(hawser_hosting SYSTEM PUBLIC ${UTHASH_INCLUDE_DIR})
add_executable(hawser-server main.c)
target_link_libraries(hawser-server PRIVATE hawser_hosting)
