include(${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake)
pkg_check_modules(PANGO REQUIRED IMPORTED_TARGET GLOBAL pangocairo)

hawser_module(hawser_app . hawser_net hawser_game hawser_host PkgConfig::SDL)
target_link_libraries(hawser_app PRIVATE PkgConfig::PANGO PkgConfig::UTF8PROC)
hawser_embed(hawser_app embedded_fonts ${HAWSER_FONT} ${HAWSER_FONT_BOLD})

add_executable(hawser main.c)
target_link_libraries(hawser PRIVATE hawser_app)
