#include "common/sight.h"

#include "common/hash.h"
#include "common/site.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    WIDTH = 150,
    HEIGHT = 40,
    COLUMNS = 3
};

typedef struct SightMap {
    uint64_t wall_words[COLUMNS * HEIGHT], seen_words[COLUMNS * HEIGHT];
    BitPlane walls, seen;
} SightMap;

static void picture_init(SightMap *picture)
{
    memset(picture, 0, sizeof *picture);
    picture->walls = (BitPlane){picture->wall_words, 0, 0, COLUMNS, HEIGHT};
    picture->seen = (BitPlane){picture->seen_words, 0, 0, COLUMNS, HEIGHT};
}

/* How a line between centres meets the walls: 2 through one, 1 past a corner, 0 not at all. */
static int obstruction(const SightMap *picture, int x0, int y0, int x1, int y1)
{
    int dx = x1 - x0, dy = y1 - y0, worst = 0;
    for (int y = y0 < y1 ? y0 : y1; y <= (y0 < y1 ? y1 : y0); y++) {
        for (int x = x0 < x1 ? x0 : x1; x <= (x0 < x1 ? x1 : x0); x++) {
            int aside = 2 * abs(dx * (y - y0) - dy * (x - x0)), width = abs(dx) + abs(dy);
            if (plane_get(&picture->walls, x, y) && aside <= width) {
                worst = aside < width || worst == 2 ? 2 : 1;
            }
        }
    }
    return worst;
}

Test(sight, agrees_with_a_line_to_every_cell_on_random_maps)
{
    size_t lit = 0, shaded = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        SightMap picture;
        picture_init(&picture);
        int eye_x = (int)(hash_mix(seed, 1) % WIDTH), eye_y = (int)(hash_mix(seed, 2) % HEIGHT);
        int span = sight_span((float)(hash_mix(seed, 3) % (seed % 10 ? 16 : 90)));
        for (int cell = 0; cell < WIDTH * HEIGHT; cell++) {
            if (hash_mix(seed, 10 + cell) % 100 < seed % 25 && cell != eye_y * WIDTH + eye_x) {
                plane_flip(&picture.walls, cell % WIDTH, cell / WIDTH);
            }
        }
        sight_cast(&picture.walls, WIDTH, eye_x, eye_y, span, &picture.seen);
        for (int cell = 0; cell < 64 * COLUMNS * HEIGHT; cell++) {
            int x = cell / HEIGHT, y = cell % HEIGHT;
            bool seen = plane_get(&picture.seen, x, y), wrong = false;
            if (x >= WIDTH || (x - eye_x) * (x - eye_x) + (y - eye_y) * (y - eye_y) > span) {
                wrong = seen;
            } else if (!plane_get(&picture.walls, x, y)) {
                int hidden = obstruction(&picture, eye_x, eye_y, x, y);
                wrong = hidden == (seen ? 2 : 0);
                lit += seen;
                shaded += !seen;
            }
            if (wrong) {
                cr_assert_fail("seed %d: (%d, %d) from (%d, %d)", (int)seed, x, y, eye_x, eye_y);
            }
        }
    }
    cr_assert(lit > 10000 && shaded > 10000);
}

Test(sight, shows_the_face_of_a_wall_and_nothing_behind_it)
{
    SightMap picture;
    picture_init(&picture);
    for (int y = 0; y < HEIGHT; y++) {
        plane_flip(&picture.walls, 64, y);
        plane_flip(&picture.walls, 65, y);
    }
    sight_cast(&picture.walls, WIDTH, 61, 20, sight_span(10), &picture.seen);
    for (int y = 12; y <= 28; y++) {
        cr_assert(plane_get(&picture.seen, 64, y), "row %d", y);
        cr_assert_not(plane_get(&picture.seen, 65, y), "row %d", y);
    }
}

Test(sight, does_not_pass_between_walls_that_touch_at_a_corner)
{
    SightMap picture;
    picture_init(&picture);
    for (int i = 0; i <= 20; i++) {
        plane_flip(&picture.walls, i, 20 - i);
    }
    sight_cast(&picture.walls, WIDTH, 8, 7, sight_span(30), &picture.seen);
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++) {
        int x = cell % WIDTH, y = cell / WIDTH;
        if (plane_get(&picture.seen, x, y) != (x + y < 20) && x + y != 20) {
            cr_assert_fail("(%d, %d)", x, y);
        }
    }
}

Test(site, is_the_square_nearest_to_the_point)
{
    cr_assert(vec2_equal(site_centre(site_at(vec2(3.9f, 4.1f), 1)), vec2(3.5f, 4.5f)));
    cr_assert(vec2_equal(site_centre(site_at(vec2(3.6f, 4.4f), 2)), vec2(4, 4)));
    cr_assert(vec2_equal(site_centre(site_at(vec2(3.1f, 4.9f), 3)), vec2(3.5f, 4.5f)));
}

Test(site, meets_a_slanting_route_only_where_the_line_passes)
{
    const Vec2 route[] = {{0.5f, 0.5f}, {8.5f, 4.5f}};
    cr_assert(site_meets_route((Site){4, 2, 1}, route, 2));
    cr_assert_not(site_meets_route((Site){4, 0, 1}, route, 2));
    cr_assert_not(site_meets_route((Site){10, 5, 1}, route, 2));
}
