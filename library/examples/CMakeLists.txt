cmake_minimum_required(VERSION 3.21)
project(HawserExamples LANGUAGES C)

find_package(Hawser 0.2 REQUIRED)

foreach(example grappler crane)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE Hawser::hawser)
endforeach()
