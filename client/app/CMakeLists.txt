include(${PROJECT_SOURCE_DIR}/cmake/Fonts.cmake)

hawser_module(hawser_app . hawser_net hawser_game hawser_host PkgConfig::SDL)
hawser_embed(hawser_app embedded_fonts ${HAWSER_FONT} ${HAWSER_FONT_BOLD})

add_executable(hawser main.c)
target_link_libraries(hawser PRIVATE hawser_app)
