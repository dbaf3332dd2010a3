# Each *_bench.c is one program. They are built with the tests, but ctest does not run them.
file(GLOB sources CONFIGURE_DEPENDS *_bench.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE hawser_test_support)
endforeach()
target_link_libraries(lag_bench PRIVATE hawser_test_world)
