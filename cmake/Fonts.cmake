# Finds the two fonts that the game draws with.
set(font_folders /usr/share/fonts /usr/local/share/fonts)
set(font_suffixes truetype/dejavu dejavu dejavu-sans-fonts TTF)
find_file(HAWSER_FONT DejaVuSans.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes}
          NO_CMAKE_FIND_ROOT_PATH)
find_file(HAWSER_FONT_BOLD DejaVuSans-Bold.ttf PATHS ${font_folders} PATH_SUFFIXES ${font_suffixes}
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT HAWSER_FONT OR NOT HAWSER_FONT_BOLD)
  message(FATAL_ERROR "The window needs the DejaVu Sans fonts: install fonts-dejavu-core, "
                      "or set HAWSER_FONT and HAWSER_FONT_BOLD, or pass -DHAWSER_VIEW=OFF")
endif()
