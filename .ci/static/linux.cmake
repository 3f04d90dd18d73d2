# Builds for this machine, preferring what libraries.sh has built and exporting none of it.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_PREFIX_PATH $ENV{MUSTER_LIBRARIES}/linux)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -Wl,--exclude-libs,ALL)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -Wl,--exclude-libs,ALL)
