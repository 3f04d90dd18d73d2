#include "input/input.h"

#include "input/devices.h"

#define SCROLL_SPEED 1000.0f /* pixels a second */
#define SCROLL_EDGE 3.0f

static Vec2 scroll_direction(const Play *play)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    Vec2 way = vec2(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                    keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    Vec2 at = play->input.pointer, size = play->canvas->size;
    if (SDL_GetMouseFocus() && play->input.drag == DRAG_NONE) {
        way.x += (at.x >= size.x - SCROLL_EDGE) - (at.x < SCROLL_EDGE);
        way.y += (at.y >= size.y - SCROLL_EDGE) - (at.y < SCROLL_EDGE);
    }
    return way;
}

void input_read(Play *play)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            play->wants_quit = true;
        } else if (play->menu.is_open && event.type != SDL_KEYUP) {
            menu_take(play, &event);
        } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            keys_take(play, &event.key);
        } else if (play->game.has_match) {
            mouse_take(play, &event);
        }
    }
    int x, y;
    SDL_GetMouseState(&x, &y);
    play->input.pointer = canvas_point(play->canvas, x, y);
    Vec2 way = scroll_direction(play);
    if (play->game.has_match && !play->menu.is_open && !vec2_equal(way, vec2(0, 0))) {
        camera_pan(&play->camera, vec2_scale(way, SCROLL_SPEED * play->game.elapsed));
    }
}
