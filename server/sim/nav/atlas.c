#include "nav/atlas.h"

#include "nav/tile.h"

Area atlas_tile_area(const Atlas *atlas, Point point)
{
    Plot plot = plot_holding(point, 0);
    return (Area){plot, tile_region_at(atlas_chunk(atlas, plot), point_in_tile(point))};
}

Area atlas_whole_area(const Atlas *atlas, Area area)
{
    while (area.plot.level + 1 < atlas->level_count) {
        Plot parent = plot_parent(area.plot);
        const Chunk *block = atlas_chunk(atlas, parent);
        int region =
            block->region_of[block->child_start[plot_child_number(area.plot)] + area.region];
        if (region == NO_REGION) {
            break;
        }
        area = (Area){parent, region};
    }
    return area;
}
