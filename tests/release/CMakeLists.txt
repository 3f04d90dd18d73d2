# compatibility.sh builds this for itself. It is here so that the compiler and the linter see it.
add_executable(compatibility-game compatibility/game.c)
target_link_libraries(compatibility-game PRIVATE muster_client m)
