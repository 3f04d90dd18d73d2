/* A short fight and its save, for each test of a suite. */
#pragma once

#include "sim/state.h"
#include "store/save.h"
#include "support/scene.h"

#include <criterion/criterion.h>
#include <string.h>

static Scene *scene;
static ByteWriter capture, file;
static Save save;
static Error err;

static void capture_with(const char *extra)
{
    save_capture(scene->scenario, scene->world, extra, strlen(extra), &capture);
}

static void start(void)
{
    scene = scene_open("{'map': {'size': [30, 10]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
                       " 'units': [{'type': 'soldier', 'team': 'a', 'count': 9, 'at': [9, 5]},"
                       "           {'type': 'archer', 'team': 'b', 'count': 9, 'at': [17, 5]}]}");
    scene_run(scene, 1);
    capture_with("");
    cr_assert(save_encode(&capture, &file, &err), "%s", err.text);
}

static void finish(void)
{
    save_free(&save);
    writer_free(&capture);
    writer_free(&file);
}

static void assert_holds_the_scene(const char *path)
{
    save_free(&save);
    cr_assert(save_read(path, &save, &err), "%s", err.text);
    cr_assert_eq(sim_world_hash(save.world), sim_world_hash(scene->world));
}
