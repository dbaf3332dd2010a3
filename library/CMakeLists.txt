# libhawser links the very objects that the game steps with, and loads courses and writes replays with.
set_target_properties(hawser_sim hawser_base hawser_platform hawser_course hawser_replay
                      PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(hawser_library SHARED ${sources})
target_link_libraries(hawser_library PRIVATE hawser_replay)
if(NOT APPLE)
  target_link_options(hawser_library PRIVATE LINKER:--as-needed,--exclude-libs,ALL)
endif()
target_include_directories(hawser_library PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(hawser_library PROPERTIES
  OUTPUT_NAME hawser EXPORT_NAME hawser C_VISIBILITY_PRESET hidden)

# The Python package carries its own copy, under one name on every system.
if(SKBUILD)
  set_target_properties(hawser_library PROPERTIES SUFFIX .so INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS hawser_library LIBRARY DESTINATION hawser COMPONENT python)
  return()
endif()
set_target_properties(hawser_library PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# Built here only to be warned of and tidied; examples/CMakeLists.txt is for an installed copy.
add_library(hawser_examples OBJECT examples/grappler.c examples/crane.c)
target_link_libraries(hawser_examples PRIVATE hawser_library)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(HawserConfigVersion.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH libdir_to_includedir
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(hawser.pc.in hawser.pc @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Hawser)
install(TARGETS hawser_library EXPORT Hawser
        LIBRARY COMPONENT library NAMELINK_COMPONENT development)
install(EXPORT Hawser NAMESPACE Hawser:: FILE HawserConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/HawserConfigVersion.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hawser.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY include/hawser TYPE INCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libhawser-dev)
