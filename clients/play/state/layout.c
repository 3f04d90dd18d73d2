#include "state/layout.h"

enum {
    SUMMARY_WIDTH = 290,
    SUMMARY_HEIGHT = 64,
    LEAST_PANEL_WIDTH = 460
};

Rect timeline_place(const Play *play)
{
    float left = HUD_MARGIN * 2 + MINIMAP_SIDE + 104;
    return (Rect){left, play->canvas->size.y - HUD_MARGIN - 23, play->canvas->size.x - left - 160,
                  6};
}

Rect summary_place(const Play *play)
{
    float bottom =
        play->canvas->size.y - HUD_MARGIN - (play->game.is_replay ? TIMELINE_HEIGHT + 8 : 0);
    return (Rect){rect_end(play->minimap.place).x + HUD_MARGIN, bottom - SUMMARY_HEIGHT,
                  SUMMARY_WIDTH, SUMMARY_HEIGHT};
}

/* Beside the summary of the selection, or above it in a narrow window. */
static Rect room_for_panel(const Play *play)
{
    Rect minimap = play->minimap.place, summary = summary_place(play);
    Vec2 end = vec2_sub(play->canvas->size, vec2(HUD_MARGIN, HUD_MARGIN));
    float left = rect_end(summary).x + HUD_MARGIN;
    if (end.x - left < LEAST_PANEL_WIDTH) {
        left = rect_end(minimap).x + HUD_MARGIN;
        end.y = play->selection.units.count > 0 || play->hero.unit ? summary.y - 4 : end.y;
    }
    return rect_between(vec2(left, 0), end);
}

void play_update_panel(Play *play)
{
    hero_choose(&play->hero, &play->game, &play->selection);
    panel_update(&play->panel, play->canvas, room_for_panel(play), &play->game, &play->selection,
                 &play->orders, play->hero.unit);
}

bool points_at_minimap(const Play *play)
{
    return rect_contains(play->minimap.place, play->input.pointer);
}

static bool points_at_timeline(const Play *play)
{
    return play->game.is_replay &&
           rect_contains(rect_grow(timeline_place(play), 12), play->input.pointer);
}

bool points_at_map(const Play *play)
{
    return !points_at_minimap(play) && !points_at_timeline(play) &&
           !panel_button_at(&play->panel, play->input.pointer);
}

Vec2 pointed_place(const Play *play)
{
    return points_at_minimap(play) ? minimap_to_map(&play->minimap, play->input.pointer)
                                   : to_map(&play->camera, play->input.pointer);
}

const MusterUnit *unit_under_pointer(const Play *play)
{
    float slack = CLICK_SLACK / play->camera.zoom;
    return points_at_map(play) ? game_unit_at(&play->game, pointed_place(play), slack) : NULL;
}
