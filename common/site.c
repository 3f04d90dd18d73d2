#include "common/site.h"

static const float TOUCH = 0.01f;

static int first_cell(float centre, int side)
{
    float edge = centre - (float)(side - 1) / 2;
    return (int)floorf(float_clamp(edge, -MAP_MAX_SIDE, 2 * MAP_MAX_SIDE));
}

Site site_at(Vec2 point, int side)
{
    return (Site){first_cell(point.x, side), first_cell(point.y, side), side};
}

Vec2 site_centre(Site site)
{
    float half = (float)site.side / 2;
    return vec2((float)site.x + half, (float)site.y + half);
}

Site site_neighbour(Site site, int index)
{
    int along = index / 4, beyond = index % 2 ? site.side : -1;
    return index % 4 < 2 ? (Site){site.x + along, site.y + beyond, 1}
                         : (Site){site.x + beyond, site.y + along, 1};
}

bool site_is_floor(const CellMap *map, Site site)
{
    return site_suits(map, site, &(MoveClass){.speeds = {1}});
}

bool site_suits(const CellMap *map, Site site, const MoveClass *moves)
{
    for (int y = site.y; y < site.y + site.side; y++) {
        for (int x = site.x; x < site.x + site.side; x++) {
            if (!class_stands_on(moves, cells_at(map, x, y))) {
                return false;
            }
        }
    }
    return true;
}

bool site_meets_body(Site site, Vec2 centre, float radius)
{
    Vec2 nearest = vec2(float_clamp(centre.x, (float)site.x, (float)(site.x + site.side)),
                        float_clamp(centre.y, (float)site.y, (float)(site.y + site.side)));
    return vec2_distance(nearest, centre) < radius - TOUCH;
}

/* They meet unless one of three axes parts them: x, y, or the one across the leg. */
static bool meets_leg(Site site, Vec2 from, Vec2 to)
{
    float half = (float)site.side / 2;
    Vec2 reach = vec2_scale(vec2_sub(to, from), 0.5f);
    Vec2 apart = vec2_sub(site_centre(site), vec2_add(from, reach));
    return fabsf(apart.x) <= half + fabsf(reach.x) && fabsf(apart.y) <= half + fabsf(reach.y) &&
           fabsf(vec2_cross(reach, apart)) <= half * (fabsf(reach.x) + fabsf(reach.y));
}

bool site_meets_route(Site site, const Vec2 *points, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (meets_leg(site, points[i - 1], points[i])) {
            return true;
        }
    }
    return false;
}
