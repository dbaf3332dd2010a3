# Each *_fuzz.c is one target. Only the "fuzz" preset links them, with libFuzzer; other builds just
# compile them, so that they cannot rot.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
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

add_executable(fuzz_seeds seeds.c)
target_link_libraries(fuzz_seeds PRIVATE hawser_bot hawser_enet)
