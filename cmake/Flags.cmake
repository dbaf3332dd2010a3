set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Assertions stay on in release builds: they are cheap, and a wrong record is worse than a crash.
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

# Runs must agree to the bit across compilers and processors. A fused multiply-add rounds once
# where the source rounds twice, and gcc 12's vectoriser fuses even with contraction off.
add_compile_options(-ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-math-errno)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE HAWSER_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# Objects carry both forms, so that only a few programs pay for optimising at link time: the server,
# and the benchmarks of the code that it spends its time in.
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT HAWSER_LIBRARY_ONLY)
  add_compile_options(-flto -ffat-lto-objects)
  set(optimised "hawser-server$<SEMICOLON>step_bench$<SEMICOLON>replay_bench")
  add_link_options($<IF:$<IN_LIST:$<TARGET_PROPERTY:NAME>,${optimised}>,-flto=auto,-fno-lto>)
endif()

if(HAWSER_WERROR)
  add_compile_options(-Werror)
endif()
if(HAWSER_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
if(HAWSER_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
