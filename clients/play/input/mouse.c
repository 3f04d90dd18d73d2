#include "input/devices.h"

#define WHEEL_STEP 1.25f

static void give_order(Play *play, enum MusterOrderKind kind)
{
    if (kind == MUSTER_CAST) {
        orders_cast(&play->orders, &play->game, &play->selection, pointed_place(play),
                    unit_under_pointer(play), play->input.shift);
        return;
    }
    orders_give(&play->orders, &play->game, &play->selection, kind, pointed_place(play),
                unit_under_pointer(play), play->input.shift);
}

static void drag(Play *play)
{
    const Game *game = &play->game;
    Vec2 pointer = play->input.pointer;
    if (play->input.drag == DRAG_MINIMAP) {
        camera_look_at(&play->camera, minimap_to_map(&play->minimap, pointer));
    } else if (play->input.drag == DRAG_BUILD && points_at_map(play)) {
        orders_extend_row(&play->orders, game, &play->selection, pointed_place(play));
    } else if (play->input.drag == DRAG_SEEK) {
        Rect line = timeline_place(play);
        double fraction = float_clamp((pointer.x - line.x) / line.w, 0, 1);
        uint32_t length = game->replay.last_tick - game->replay.first_tick;
        muster_replay_seek(game->client, game->replay.first_tick + fraction * length);
    }
}

static void press_left(Play *play)
{
    InputState *input = &play->input;
    OrderControl *orders = &play->orders;
    const Button *button = panel_button_at(&play->panel, input->pointer);
    input->pressed_at = to_map(&play->camera, input->pointer);
    play->camera.placed = true;
    if (play->shows_help) {
        play->shows_help = false;
    } else if (button) {
        panel_press(button, &play->game, &play->selection, orders, input->shift);
    } else if (orders->aiming && orders->aimed != MUSTER_BUILD) {
        give_order(play, orders->aimed);
        orders->aiming = input->shift;
    } else if (!points_at_map(play)) {
        input->drag = points_at_minimap(play) ? DRAG_MINIMAP : DRAG_SEEK;
        drag(play);
    } else if (orders->aiming) {
        orders_build(orders, &play->game, &play->selection, pointed_place(play), input->shift);
        input->drag = DRAG_BUILD;
    } else {
        input->drag = DRAG_BOX;
    }
}

static void finish_box(Play *play, bool is_double)
{
    const InputState *input = &play->input;
    Vec2 end = to_map(&play->camera, input->pointer);
    const MusterUnit *unit = unit_under_pointer(play);
    if (vec2_distance(input->pressed_at, end) * play->camera.zoom > CLICK_SLACK) {
        select_area(&play->selection, &play->game, rect_between(input->pressed_at, end),
                    input->shift);
    } else if (unit && is_mine(unit) && (is_double || input->control)) {
        select_type(&play->selection, &play->game, camera_view(&play->camera), unit->type,
                    input->shift);
    } else {
        select_unit(&play->selection, &play->game, unit, input->shift);
    }
    play->orders.waypoint_count = 0;
}

static void release_left(Play *play, bool is_double)
{
    if (play->input.drag == DRAG_BOX) {
        /* A click that built or gave an order is not the first half of a double one. */
        finish_box(play, is_double && play->input.last_drag == DRAG_BOX);
    } else if (play->input.drag == DRAG_BUILD) {
        play->orders.aiming = play->input.shift;
    }
    play->input.last_drag = play->input.drag;
    play->input.drag = DRAG_NONE;
}

static void press_right(Play *play)
{
    if (play->orders.aiming) {
        play->orders.aiming = false;
        play->input.drag = DRAG_NONE;
    } else if (points_at_map(play) || points_at_minimap(play)) {
        give_order(play, orders_default(&play->game, &play->selection, pointed_place(play),
                                        unit_under_pointer(play)));
    }
}

static void take_button(Play *play, const SDL_MouseButtonEvent *event)
{
    play->input.pointer = canvas_point(play->canvas, event->x, event->y);
    play->input.moved_at = 0; /* no tooltip covers what was just clicked */
    if (event->button == SDL_BUTTON_LEFT && event->state == SDL_PRESSED) {
        press_left(play);
    } else if (event->button == SDL_BUTTON_LEFT) {
        release_left(play, event->clicks >= 2);
    } else if (event->button == SDL_BUTTON_RIGHT && event->state == SDL_PRESSED) {
        press_right(play);
    }
    play_update_panel(play);
}

void mouse_take(Play *play, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION) {
        play->input.pointer = canvas_point(play->canvas, event->motion.x, event->motion.y);
        play->input.moved_at = play->game.now;
        if (event->motion.state & SDL_BUTTON_MMASK) {
            camera_pan(&play->camera,
                       canvas_point(play->canvas, -event->motion.xrel, -event->motion.yrel));
        }
        drag(play);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        take_button(play, &event->button);
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(&play->camera, powf(WHEEL_STEP, event->wheel.preciseY), play->input.pointer);
    }
}
