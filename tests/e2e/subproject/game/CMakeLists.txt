# A game that builds Muster with itself, and has targets with everyday names.
cmake_minimum_required(VERSION 3.22)
project(game C)

foreach(name common proto sim net content match log pool store host admin client server platform)
    add_library(${name} INTERFACE)
endforeach()

set(MUSTER_URL ${CMAKE_CURRENT_SOURCE_DIR}/../../../.. CACHE STRING "A git URL")
include(FetchContent)
FetchContent_Declare(muster GIT_REPOSITORY "${MUSTER_URL}" GIT_TAG HEAD)
FetchContent_MakeAvailable(muster)

add_executable(game ${GAME_SOURCE})
target_link_libraries(game PRIVATE muster::muster)

if(CMAKE_BUILD_TYPE OR EXISTS ${CMAKE_BINARY_DIR}/CPackConfig.cmake)
    message(FATAL_ERROR "Muster chose the game's build type or packaging")
endif()
