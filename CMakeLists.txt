cmake_minimum_required(VERSION 3.25)
project(darn VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS ON) # the machine dispatches with computed gotos
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O2 -g -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
add_compile_definitions(_GNU_SOURCE)

option(DARN_TESTS "Build the tests" OFF)
include(cmake/fuzz.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0 jansson zlib)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER engine_sources EXCLUDE REGEX "/src/cli/")
add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_link_libraries(engine PUBLIC PkgConfig::LIBRARIES csv m)
include(cmake/front.cmake)
if(DARN_SANITIZE) # the plain build goes without, since clang-tidy cannot read gcc's
  target_precompile_headers(engine PRIVATE <glib.h>)
endif()
include(cmake/input.cmake)
include(cmake/web.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(darn ${cli_sources})
target_compile_definitions(darn PRIVATE DARN_VERSION="${PROJECT_VERSION}")
target_link_libraries(darn PRIVATE engine)
include(cmake/install.cmake)

add_executable(measure_recording EXCLUDE_FROM_ALL bench/recording/measure.c)
target_link_libraries(measure_recording PRIVATE engine)

if(DARN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
