# Each *_fuzz.c is one target. Only the "fuzz" preset links them, with libFuzzer; other builds just
# compile them, so that they cannot rot.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
if(NOT SDL_FOUND)
  list(FILTER sources EXCLUDE REGEX "/settings_fuzz\\.c$")
endif()
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  if(HAWSER_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE hawser_server hawser_net)
endforeach()

# The "fuzz" preset builds no window, so this target takes the few files of it that it needs.
if(SDL_FOUND)
  target_link_libraries(settings_fuzz PRIVATE PkgConfig::SDL)
  if(HAWSER_FUZZ)
    set(app ${PROJECT_SOURCE_DIR}/client/app)
    target_sources(settings_fuzz PRIVATE ${app}/user_settings.c ${app}/input/gamepad.c
                   ${app}/input/key.c ${app}/input/keymap.c ${app}/input/pad_settings.c
                   ${app}/input/touch.c)
  endif()
endif()

add_executable(fuzz_seeds seeds.c)
target_link_libraries(fuzz_seeds PRIVATE hawser_bot hawser_enet)
