# Files that are written while installing. The caller sets `version` and the folder `scratch`.
cmake_policy(VERSION 3.21)

# Leaves nothing in the build folder, where a file of root's would block the next install.
macro(install_scratch name destination)
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(folder "${destination}" ABSOLUTE BASE_DIR "${prefix}")
  file(INSTALL "${scratch}/${name}" DESTINATION "${folder}" NO_SOURCE_PERMISSIONS)
  file(REMOVE "${scratch}/${name}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endmacro()

function(install_unit bindir destination)
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(bindir "${bindir}" ABSOLUTE BASE_DIR "${prefix}")
  string(REPLACE "%" "%%" unit_bindir "${bindir}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hawser-server.service.in"
                 "${scratch}/hawser-server.service" @ONLY)
  install_scratch(hawser-server.service "${destination}")
endfunction()

# Turns what `ARGN --help` prints into roff: `usage`, `body`, and the list of its `commands`.
function(read_help)
  execute_process(COMMAND ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "\n  [a-z][a-z-]*" commands "${text}")
  list(TRANSFORM commands STRIP)
  list(REMOVE_DUPLICATES commands)

  string(REPLACE "\\" "\\e" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  # A row is a term of one word, or of words and then a gap, and its meaning.
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n.B \\1\n\\\\&" text "${text}")
  string(REGEX REPLACE "\n  ([^ \n]+( [A-Z[][^ \n]*)*) " "\n.TP\n.B \\1\n\\\\&" text "${text}")
  string(REPLACE "\n\n" "\n" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "~" "\\(ti" text "${text}")
  if(NOT text MATCHES "^usage: ([^\n]*)\n(.*)\n$")
    message(FATAL_ERROR "${ARGN} --help does not begin with its usage")
  endif()
  set(usage "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(body "${CMAKE_MATCH_2}" PARENT_SCOPE)
  set(commands "${commands}" PARENT_SCOPE)
endfunction()

# Fills man/PROGRAM.6.in from the program's own --help, so that the two cannot differ.
function(install_manual program destination)
  read_help("${program}")
  set(help ".SH SYNOPSIS\n.B ${usage}\n.SH DESCRIPTION\n${body}")
  if(commands)
    string(APPEND help "\n.SH COMMANDS")
  endif()
  foreach(command IN LISTS commands)
    read_help("${program}" ${command})
    string(APPEND help "\n.SS ${usage}\n${body}")
  endforeach()

  get_filename_component(name "${program}" NAME)
  set(page "${scratch}/${name}.6")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/man/${name}.6.in" "${page}" @ONLY)
  execute_process(COMMAND gzip -9nf "${page}" COMMAND_ERROR_IS_FATAL ANY)
  install_scratch(${name}.6.gz "${destination}")
endfunction()
