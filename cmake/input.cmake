# The warm Python interpreter's script is embedded, so that the binary stands alone.
set(warm_script ${PROJECT_SOURCE_DIR}/src/input/warm.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${warm_script})
file(READ ${warm_script} digits HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/warm_interpreter.c @ONLY CONTENT [[
#include "input/probe.h"
const char warm_interpreter[] = "@escaped@";
]])
target_sources(engine PRIVATE ${PROJECT_BINARY_DIR}/warm_interpreter.c)
