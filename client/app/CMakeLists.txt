set(font_folders /usr/share/fonts /usr/local/share/fonts)
set(font_suffixes truetype/dejavu dejavu dejavu-sans-fonts TTF)
find_file(HAWSER_FONT DejaVuSans.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes})
find_file(HAWSER_FONT_BOLD DejaVuSans-Bold.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes})
if(NOT HAWSER_FONT OR NOT HAWSER_FONT_BOLD)
  message(FATAL_ERROR "The window needs the DejaVu Sans fonts: install fonts-dejavu-core, "
                      "or set HAWSER_FONT and HAWSER_FONT_BOLD, or pass -DHAWSER_VIEW=OFF")
endif()

hawser_module(hawser_app . hawser_net hawser_game hawser_host PkgConfig::SDL)
hawser_embed(hawser_app embedded_fonts ${HAWSER_FONT} ${HAWSER_FONT_BOLD})

add_executable(hawser main.c)
target_link_libraries(hawser PRIVATE hawser_app)
