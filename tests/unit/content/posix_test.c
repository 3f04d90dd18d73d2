/* Pipes, devices and links among a scenario's files. */
#include "loading.h"

#include <sys/stat.h>
#include <unistd.h>

Test(files, a_pipe_or_a_device_is_not_read, .timeout = 60)
{
    cr_assert_eq(mkfifo(temp_path("pipe.map"), 0600), 0);
    EXPECT_PART(refusal("/dev/zero"), "/dev/zero: is a device, pipe or socket, not a file");
    EXPECT_PART(REFUSAL(USING_MAP, "pipe.map"), "map.file: pipe.map: is a device, pipe or socket");
}

Test(files, a_link_is_followed_only_within_the_folder)
{
    PUT("levels/maps/a.map", SMALL_MAP);
    cr_assert_eq(symlink(PUT("secret/a.map", SMALL_MAP), temp_path("levels/out.map")), 0);
    cr_assert_eq(symlink("maps/a.map", temp_path("levels/in.map")), 0);
    const ScenarioOptions options = {.folder = temp_path("levels")};
    PUT("levels/game.json", USING_MAP, "in.map");
    EXPECT_GRID(load_with("game.json", options), ".#. #.#");
    PUT("levels/game.json", USING_MAP, "out.map");
    EXPECT_PART(refusal_with("game.json", options), "no such file inside the scenario folder");
}
