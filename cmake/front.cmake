# The front end compiles against libclang's headers but loads the library itself, on first use.
find_path(LIBCLANG_INCLUDE clang-c/Index.h REQUIRED
          HINTS /usr/lib/llvm-19/include /usr/lib/llvm-20/include /usr/lib/llvm-21/include)
find_library(LIBCLANG_LIBRARY clang REQUIRED HINTS ${LIBCLANG_INCLUDE}/../lib)
# That link comes only with the headers, so darn loads the file behind it, by its soname if the
# loader can find it so.
file(REAL_PATH ${LIBCLANG_LIBRARY} libclang)
cmake_path(GET libclang PARENT_PATH libclang_folder)
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${libclang} OUTPUT_VARIABLE libclang_header)
if(libclang_folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES
   AND libclang_header MATCHES "SONAME +([^\n]+)")
  set(libclang ${CMAKE_MATCH_1})
endif()

# The headers that programs include are embedded, so that the binary stands alone.
set(guest_folder ${PROJECT_SOURCE_DIR}/src/front/include)
file(GLOB_RECURSE guest_headers CONFIGURE_DEPENDS RELATIVE ${guest_folder} ${guest_folder}/*.h)
set(guest_rows "")
foreach(header IN LISTS guest_headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${guest_folder}/${header})
  file(READ ${guest_folder}/${header} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  string(APPEND guest_rows "  {GUEST_FOLDER \"/${header}\", \"${escaped}\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/guest_headers.c @ONLY CONTENT [[
#include "front/headers.h"
const GuestHeader guest_headers[] = {
@guest_rows@  {0, 0},
};
]])

target_sources(engine PRIVATE ${PROJECT_BINARY_DIR}/guest_headers.c)
target_include_directories(engine SYSTEM PRIVATE ${LIBCLANG_INCLUDE})
set_property(SOURCE src/front/clang.c APPEND PROPERTY
             COMPILE_DEFINITIONS LIBCLANG_PATH="${libclang}")
find_package(Threads REQUIRED)
target_link_libraries(engine PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
